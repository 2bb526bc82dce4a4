/** A ranking as people see it: the verified transcript, with the host's remarks laid over it. */

import type { Record, RemarkKind } from "../api/wire";
import type { Placing, Seat } from "../protocol/ranking";
import { prizeAt } from "../protocol/terms";
import type { Transcript } from "../protocol/verify";

export interface Row extends Placing {
  name: string;
  commitment: string;
  unopened: boolean;
  /** The name could be taken for another's, so the seat's number goes with it. */
  namesake: boolean;
  hidden: boolean;
  absent: boolean;
  /** A tie-break settles this place, and its prizes. */
  replayed: boolean;
  /** With the absent passed over. */
  prize: string | undefined;
  /** What the transcript alone gives. */
  drawnPrize: string | undefined;
}

/** Without a record, as for a file, nobody is absent and every name is numbered. */
export function rowsOf({ terms, seats, ranking }: Transcript, record?: Record): Row[] {
  const namesakes = new Set(record?.namesakes);
  const hidden = marked(record, "hidden", "shown");
  const absent = marked(record, "absent", "present");
  let presentAhead = 0;
  return ranking.map((placing, index) => {
    const { name, commitment, opening } = seats[placing.seat] as Seat;
    const replayed = placing.place === record?.replayed_place;
    const prize = absent.has(placing.seat) ? undefined : prizeAt(terms.prizes, presentAhead++);
    return {
      ...placing,
      name,
      commitment,
      unopened: opening === null,
      namesake: !record || namesakes.has(placing.seat),
      hidden: hidden.has(placing.seat),
      absent: absent.has(placing.seat),
      replayed,
      prize: replayed ? undefined : prize,
      drawnPrize: prizeAt(terms.prizes, index),
    };
  });
}

function marked(record: Record | undefined, mark: RemarkKind, undo: RemarkKind): Set<number> {
  const seats = new Set<number>();
  for (const { seat, kind } of record?.remarks ?? []) {
    if (kind === mark) seats.add(seat);
    if (kind === undo) seats.delete(seat);
  }
  return seats;
}

export function isPassedDown({ prize, drawnPrize }: Row): boolean {
  return prize !== undefined && prize !== drawnPrize;
}

/** Those present, dealt like cards from the top of the ranking. Sizes differ by at most one. */
export function dealTeams(rows: Row[], count: number): Row[][] {
  const present = rows.filter(({ absent }) => !absent);
  const teams = Array.from({ length: Math.min(count, present.length) }, (): Row[] => []);
  for (const [index, row] of present.entries()) teams[index % teams.length]?.push(row);
  return teams;
}
