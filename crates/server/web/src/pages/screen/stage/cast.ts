/** What one beat shows, picked out of the recomputed ranking. Its size does not grow with the crowd. */

import type { CeremonyView } from "../../../common/api/wire";
import { standOff } from "../../../common/protocol/janken";
import type { Transcript } from "../../../common/protocol/ranking";
import { modeOf } from "../../../common/protocol/terms";
import { type Row, teamsOf, winnersOf } from "../../../common/result/rows";
import { type Dot, dotsOf } from "./dots";
import { type LaidOpen, laidOpen } from "./laid-open";

/** As the server counts pages. */
const NAMES_A_PAGE = 60;
/** A page grows or shrinks by up to this many names, to keep a team or a prize whole. */
const LEEWAY = 20;
const ROLLED_NAMES = 40;

export type Summary = Omit<Transcript, "seats" | "ranking"> & { seats: { length: number } };

export interface Cast {
  ceremony: CeremonyView;
  summary: Summary;
  dots: Dot[];
  /** In place of the dots, where hands count as thrown. */
  laidOpen: LaidOpen | undefined;
  standOff: ReturnType<typeof standOff>;
  named: Row[];
  /** A lot decided who of a shared place gets this prize. */
  byLot: boolean;
  rolled: string[];
  /** The result's page: teams, prizes, or one stretch of the ranking. */
  groups: Row[][];
}

export function castOf(transcript: Transcript, rows: Row[], ceremony: CeremonyView): Cast {
  const { seats, ranking, ...rest } = transcript;
  const wanted = new Set(ceremony.named.map(({ seat }) => seat));
  const named = rows.filter(({ seat }) => wanted.has(seat));
  const kindAt = new Map(named.map(({ place, prizeKind }) => [place, prizeKind]));
  const isOutdone = ({ absent, place, prizeKind }: Row): boolean =>
    !absent && kindAt.has(place) && kindAt.get(place) !== prizeKind;
  const throws = ranking.flatMap(({ hand }) => (hand === null ? [] : BigInt(hand)));
  const wasNamed = ({ seat, prizeKind }: Row): boolean =>
    !wanted.has(seat) && ceremony.prizes[prizeKind ?? -1]?.unnamed === 0;
  // By seat, since the ranking's order would give the winners away.
  const visible = rows
    .filter((row) => !row.hidden && !row.absent && !wasNamed(row))
    .sort((a, b) => a.seat - b.seat);
  const stride = Math.ceil(visible.length / ROLLED_NAMES);
  const showsHands = ["thrown", "turned"].includes(ceremony.beat);
  const isClassic = modeOf(rest.terms) === "classic";
  return {
    ceremony,
    summary: { ...rest, seats: { length: seats.length } },
    dots: showsHands && !isClassic ? dotsOf(transcript, rows) : [],
    laidOpen: showsHands && isClassic ? laidOpen(BigInt(rest.terms.hands), rows) : undefined,
    standOff: throws.length > 1 ? standOff(BigInt(rest.terms.hands), throws) : undefined,
    named,
    byLot: rows.some(isOutdone),
    rolled: visible.filter((_, at) => at % stride === 0).map(({ name }) => name),
    groups: ceremony.beat === "result" ? groupsOf(rows, ceremony) : [],
  };
}

function groupsOf(rows: Row[], { board, page, pages }: CeremonyView): Row[][] {
  if (board === "ranking") return [rows.slice(page * NAMES_A_PAGE, (page + 1) * NAMES_A_PAGE)];
  if (board === "teams") return pageOf(teamsOf(rows), page, pages);
  const prizes = new Map<number | undefined, Row[]>();
  for (const row of winnersOf(rows)) {
    prizes
      .set(row.prizeKind, prizes.get(row.prizeKind) ?? [])
      .get(row.prizeKind)
      ?.push(row);
  }
  return pageOf([...prizes.values()], page, pages);
}

/** One of `pages` nearly equal parts, which cut a group only if it is large. */
export function pageOf<T>(groups: T[][], page: number, pages: number): T[][] {
  const starts = [0];
  for (const group of groups) starts.push((starts[starts.length - 1] ?? 0) + group.length);
  const total = starts[groups.length] ?? 0;
  const [from = 0, to = 0] = [page, page + 1].map((part) => {
    const even = Math.round((part * total) / pages);
    const nearest = starts.reduce((a, b) => (Math.abs(b - even) < Math.abs(a - even) ? b : a));
    return Math.abs(nearest - even) <= LEEWAY ? nearest : even;
  });
  const part = (group: T[], start = 0): T[] =>
    group.slice(Math.max(0, from - start), Math.max(0, to - start));
  return groups.map((group, at) => part(group, starts[at])).filter((group) => group.length > 0);
}
