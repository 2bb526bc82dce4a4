/** The order of the reveal: the hands, their spin, and then the winners from last to first. */

import type { Terms } from "../protocol/terms";
import type { Row } from "../result/rows";

export interface Announcement {
  kind: "winners";
  prize: string | undefined;
  winners: Row[];
  /** Further winners of this prize, whom only the ranking lists. */
  unnamed: number;
  /** A lot decided who of a shared place gets this prize. */
  byLot: boolean;
  /** It starts at the best place among those present. */
  isBest: boolean;
}

export type Act = { kind: "thrown" } | { kind: "turned" } | Announcement;

/** Where there are no prizes, this many places are announced. */
const PODIUM = 3;
const NAMES_AT_ONCE = 12;
/** A room will not sit through more names than this for one prize. */
const MOST_NAMED = 10 * NAMES_AT_ONCE;

export function programme({ mode, prizes }: Terms, rows: Row[]): Act[] {
  const ranking = rows.filter(({ absent }) => !absent);
  const announce = (prize: string | undefined, from: number, to: number): Announcement[] => {
    const winners = ranking.slice(from, to);
    const named = winners.slice(0, MOST_NAMED);
    const splitsPlace = (at: number): boolean =>
      at < ranking.length && ranking[at - 1]?.place === ranking[at]?.place;
    const pages = Math.ceil(named.length / NAMES_AT_ONCE);
    const start = (page: number): number => Math.floor((page * named.length) / pages);
    return Array.from({ length: pages }, (_, page) => ({
      kind: "winners",
      prize,
      winners: named.slice(start(page), start(page + 1)),
      unnamed: page === pages - 1 ? winners.length - named.length : 0,
      byLot: splitsPlace(from) || splitsPlace(to),
      isBest: named[start(page)]?.place === ranking[0]?.place,
    }));
  };
  let given = 0;
  const awards = prizes.flatMap(({ count, label }) => {
    given += count;
    return announce(label, given - count, given);
  });
  const podium = ranking.slice(0, PODIUM).map(({ place }, index) => {
    const isFirstOfPlace = ranking[index - 1]?.place !== place;
    const sharing = isFirstOfPlace ? ranking.filter((row) => row.place === place).length : 0;
    return announce(undefined, index, index + sharing);
  });
  const circle: Act[] =
    mode === "spin" ? [{ kind: "thrown" }, { kind: "turned" }] : [{ kind: "thrown" }];
  return [...circle, ...(prizes.length > 0 ? awards : podium.flat()).reverse()];
}
