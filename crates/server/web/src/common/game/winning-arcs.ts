/** Which hands would have won a classic draw, had one player thrown otherwise. */

import { ascending, rank } from "../protocol/janken";

/** The hands from `first` up to `last`, both included. It may pass hand 0. */
export interface Arc {
  first: bigint;
  last: bigint;
}

/**
 * The hands that take first place alone against `others`, in O(n log n).
 *
 * For a hand x, write each of the m others as the y within half a circle of x. Then x scores
 * m·x − Σy, and y scores its own f(y) less x − y. So x wins if (m + 1)·x > Σy + max(f(y) + y).
 * The right side changes only when x passes the point opposite another hand.
 */
export function winningArcs(hands: bigint, others: bigint[]): Arc[] {
  const sorted = [...new Set(others)].sort(ascending);
  if (sorted.length === 0) return [{ first: 0n, last: hands - 1n }];
  const bars = [...sorted];
  for (const { player, score } of rank(hands, sorted))
    bars[player] = score + (sorted[player] ?? 0n);
  const highestFrom = [...bars];
  for (let at = bars.length - 2; at >= 0; at--) {
    highestFrom[at] = max(bars[at] as bigint, highestFrom[at + 1]);
  }

  const reach = hands / 2n;
  const arcs: Arc[] = [];
  let sum = sorted.reduce((total, hand) => total + hand);
  let previous = (sorted[sorted.length - 1] as bigint) - hands;
  // Of the hands before `at`, which count as one circle further on.
  let highestBefore: bigint | undefined;
  sorted.forEach((hand, at) => {
    const highest = max(highestFrom[at] as bigint, highestBefore);
    // The dividend is not negative, since the scores sum to 0, so this rounds down.
    const least = (sum + highest) / BigInt(sorted.length + 1) + 1n;
    const first = max(least, previous + reach + 1n);
    const last = hand + reach;
    const open = arcs[arcs.length - 1];
    if (first <= last && open?.last === first - 1n) open.last = last;
    else if (first <= last) arcs.push({ first, last });
    highestBefore = max((bars[at] as bigint) + hands, highestBefore);
    sum += hands;
    previous = hand;
  });
  return arcs.map(({ first, last }) => ({ first: first % hands, last: last % hands }));
}

function max(a: bigint, b = a): bigint {
  return a > b ? a : b;
}
