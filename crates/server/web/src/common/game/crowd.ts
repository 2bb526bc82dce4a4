/** What a wheel shows of a throw. Its size does not grow with the players. */

import { ascending } from "../protocol/janken";
import { arcCount } from "../wheel/circle";
import type { Ranked } from "./outcome";

/** More names than this cannot be read round one wheel. */
export const MOST_NAMED = 60;
/** Of those who share the first place, or the last, in a larger crowd. */
const NAMED_AT_AN_END = 3;
const MOST_BARS = 72;

export interface Crowd {
  /** Clockwise. */
  named: Ranked[];
  /** How many threw in each of equal arcs, unless all are named. */
  density: number[];
  /** The first place and the last, which are the same in a stand-off. */
  best: number;
  worst: number;
}

/** `players` are by place. Those in `kept` are named in any crowd. */
export function crowdOf(hands: bigint, players: Ranked[], kept: number[]): Crowd {
  const [best, worst] = [players[0]?.place ?? 1, players[players.length - 1]?.place ?? 1];
  const isWhole = players.length <= MOST_NAMED;
  const isNamed = ({ id, place }: Ranked, at: number): boolean =>
    kept.includes(id) ||
    (worst > best && place === best && at < NAMED_AT_AN_END) ||
    (worst > best && place === worst && at >= players.length - NAMED_AT_AN_END);
  const named = players
    .filter((player, at) => isWhole || isNamed(player, at))
    .slice(0, MOST_NAMED)
    .sort((a, b) => ascending(a.hand, b.hand));
  const bars = BigInt(Math.min(arcCount(hands), MOST_BARS));
  const density = Array<number>(isWhole ? 0 : Number(bars)).fill(0);
  // A bar is centred on its angle, as each of a few hands is.
  for (const { hand } of isWhole ? [] : players)
    (density[Number(((hand * bars + hands / 2n) / hands) % bars)] as number)++;
  return { named, density, best, worst };
}
