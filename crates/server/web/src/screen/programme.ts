/** The order of the reveal: the hands, their spin, and then the winners from last to first. */

import type { Placing } from "../protocol/ranking";
import type { Terms } from "../protocol/terms";

export type Act =
  | { kind: "thrown" }
  | { kind: "turned" }
  | { kind: "winners"; prize: string | undefined; winners: Placing[] };

/** Where there are no prizes, this many places are announced. */
const PODIUM = 3;

export function programme({ mode, prizes }: Terms, ranking: Placing[]): Act[] {
  let given = 0;
  const tiers = prizes.map(({ count, label }) => {
    given += count;
    return { prize: label, winners: ranking.slice(given - count, given) };
  });
  const podium = Array.from({ length: PODIUM }, (_, index) => ({
    prize: undefined,
    winners: ranking.filter(({ place }) => place === index + 1),
  }));
  const announcements = [...(prizes.length > 0 ? tiers : podium)]
    .filter(({ winners }) => winners.length > 0)
    .map((tier): Act => ({ kind: "winners", ...tier }));
  const circle: Act[] =
    mode === "spin" ? [{ kind: "thrown" }, { kind: "turned" }] : [{ kind: "thrown" }];
  return [...circle, ...announcements.reverse()];
}
