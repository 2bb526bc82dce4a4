/** Where hands stand on the circle. Hand 0 is at the top, and they rise clockwise. */

import { randomBelow } from "../protocol/random";

/** A finger resolves about one degree. */
const FINEST_ARCS = 360;

/** How many arcs the wheel is cut into: one for each hand, while a finger can tell them apart. */
export function arcCount(hands: bigint): number {
  return hands < FINEST_ARCS ? Number(hands) : FINEST_ARCS;
}

/** Whether an arc holds many hands. */
export function isFine(hands: bigint): boolean {
  return hands > FINEST_ARCS;
}

/** The fraction of a full turn at which a hand stands. */
export function turnOf(hands: bigint, hand: bigint): number {
  return Number(hand) / Number(hands);
}

export function arcOf(hands: bigint, hand: bigint): number {
  return Number((hand * BigInt(arcCount(hands))) / hands);
}

/** The arc under a point, with y growing downward from the centre. */
export function arcAt(hands: bigint, x: number, y: number): number {
  const arcs = arcCount(hands);
  const position = (Math.atan2(x, -y) / (2 * Math.PI) + 1) * arcs;
  // A single hand stands in the middle of its arc.
  return (isFine(hands) ? Math.floor(position) : Math.round(position)) % arcs;
}

function firstHandOf(hands: bigint, arc: number): bigint {
  const arcs = BigInt(arcCount(hands));
  return (BigInt(arc) * hands + arcs - 1n) / arcs;
}

/** One of an arc's hands, each as likely as the next. */
export function randomHandIn(hands: bigint, arc: number): bigint {
  const first = firstHandOf(hands, arc);
  return first + randomBelow(firstHandOf(hands, arc + 1) - first);
}

/** Hands from `first` to `last`, which may pass hand 0. */
interface Range {
  first: bigint;
  last: bigint;
}

/** The runs of arcs that lie wholly in `ranges`, clockwise from the top. A throw is anywhere in its arc. */
export function wholeArcs(hands: bigint, ranges: Range[]): Range[] {
  const straight = ranges
    .flatMap(({ first, last }) =>
      first <= last
        ? { first, last }
        : [
            { first: 0n, last },
            { first, last: hands - 1n },
          ],
    )
    .sort((a, b) => Number(a.first - b.first));
  const covered = joined(straight);
  const arcs = Array.from({ length: arcCount(hands) }, (_, arc) => ({
    first: firstHandOf(hands, arc),
    last: firstHandOf(hands, arc + 1) - 1n,
  }));
  return joined(
    arcs.filter((arc) => covered.some(({ first, last }) => first <= arc.first && arc.last <= last)),
  );
}

function joined(ascending: Range[]): Range[] {
  const runs: Range[] = [];
  for (const range of ascending) {
    const open = runs[runs.length - 1];
    if (open?.last === range.first - 1n) open.last = range.last;
    else runs.push({ ...range });
  }
  return runs;
}

export function pointAt(turn: number, radius: number): [x: number, y: number] {
  const angle = 2 * Math.PI * turn;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}
