/** What the big screen shows of a classic draw's hands. Its size does not grow with the crowd. */

import { type Crowd, crowdOf } from "../../../common/game/crowd";
import { ranked } from "../../../common/game/outcome";
import type { Row } from "../../../common/result/rows";
import { type Scale, scoringOf } from "../../../common/wheel/scale";

const LEADERS = 5;

export interface LaidOpen {
  crowd: Crowd;
  /** Best first. */
  leaders: Row[];
  /** Those of the crowd's named players, by seat. A worker has no language to name them in. */
  rows: Map<number, Row>;
  /** The leaders', by seat. */
  scores: { scale: Scale; units: Map<number, bigint> };
}

export function laidOpen(hands: bigint, all: Row[]): LaidOpen {
  const rows = all.filter(({ hand }) => hand !== null);
  const entrants = rows.map(({ seat, hand }) => ({ id: seat, name: "", hand: BigInt(hand ?? 0) }));
  const crowd = crowdOf(hands, ranked({ hands, entrants }), []);
  const named = new Set(crowd.named.map(({ id }) => id));
  const leaders = rows.slice(0, LEADERS);
  const { scale, score } = scoringOf(
    hands,
    entrants.map(({ hand }) => hand),
  );
  return {
    crowd,
    leaders,
    rows: new Map(rows.flatMap((row) => (named.has(row.seat) ? [[row.seat, row]] : []))),
    scores: {
      scale,
      units: new Map(leaders.map(({ seat, hand }) => [seat, score(BigInt(hand ?? 0))])),
    },
  };
}
