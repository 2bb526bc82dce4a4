/** A round's results, or a whole series', as CSV. */

import type { PersonView, RoundBrief } from "../api/wire";
import { download } from "../device/files";
import { roundName, translated } from "../ui/language";
import { marksOf, markWords } from "./marks";
import type { Row } from "./rows";
import { shownName } from "./SeatName";
import { columnWords } from "./Standings";
import { type Cell, csvFile } from "./spreadsheet";

const words = translated({
  en: {
    number: "No.",
    seat: "Seat",
    tickets: "Tickets",
    prize: "Prize",
    drawnPrize: "Prize as drawn",
    reserve: "Reserve",
    team: "Team",
    notes: "Notes",
    prizes: "All prizes",
    removed: "removed",
  },
  ja: {
    number: "番号",
    seat: "席番号",
    tickets: "口数",
    prize: "景品",
    drawnPrize: "抽選時の景品",
    reserve: "補欠順位",
    team: "チーム",
    notes: "備考",
    prizes: "当選した景品",
    removed: "対象外",
  },
});

type Column<T> = [heading: string, cell: (item: T) => Cell];

function save<T>(name: string, columns: Column<T>[], items: T[]): void {
  const rows = items.map((item) => columns.map(([, cell]) => cell(item)));
  download(`${name}.csv`, csvFile([columns.map(([heading]) => heading), ...rows]));
}

/** Left out if it would be empty. */
function ifUsed<T>(items: T[], column: Column<T>): Column<T>[] {
  return items.some((item) => column[1](item) !== undefined) ? [column] : [];
}

export function keptHeadings(people: PersonView[]): string[] {
  return [...new Set(people.flatMap(({ columns }) => Object.keys(columns)))];
}

interface Known {
  /** The host's, which give the kept columns. A guest's file has none. */
  people: PersonView[];
  atDesk: boolean;
  /** Without the server's record, nobody can say who holds each prize now. */
  hasRecord: boolean;
}

export function exportRound(draw: string, rows: Row[], { people, atDesk, hasRecord }: Known): void {
  const heldPrize: Column<Row> = [words().prize, (row) => row.prize];
  const kept = new Map(people.map(({ number, columns }) => [number, columns]));
  const whole = (digits: string | null): Cell => (digits === null ? undefined : BigInt(digits));
  const { place, name, hand, score } = columnWords();
  const hasTickets = rows.some(({ tickets }) => tickets > 1);
  const columns: Column<Row>[] = [
    [place, (row) => row.place],
    [name, (row) => shownName(row, atDesk)],
    [hand, (row) => whole(row.hand)],
    [score, (row) => whole(row.score)],
    [words().seat, (row) => row.seat],
    ...(hasRecord ? [heldPrize] : []),
    [words().drawnPrize, (row) => row.drawnPrize],
    [words().notes, (row) => marksOf({ ...row, tickets: 1, reserve: undefined }).join(" / ")],
    ...ifUsed<Row>(rows, [words().team, (row) => row.team]),
    ...ifUsed<Row>(rows, [words().reserve, (row) => row.reserve]),
    ...ifUsed<Row>(rows, [words().tickets, (row) => (hasTickets ? row.tickets : undefined)]),
    ...ifUsed<Row>(rows, [words().number, (row) => row.person]),
    ...keptHeadings(people).map(
      (heading): Column<Row> => [heading, (row) => kept.get(row.person ?? 0)?.[heading]],
    ),
  ];
  save(`gunbai-${draw.slice(0, 8)}`, columns, rows);
}

/** One row for each person. A tie-break shows in the places of its round. */
export function exportSeries(series: string, rounds: RoundBrief[], people: PersonView[]): void {
  const played = rounds.filter(({ phase, tie_of }) => phase === "done" && !tie_of);
  const result = (
    { seats }: PersonView,
    { id }: RoundBrief,
  ): PersonView["seats"][number]["result"] | undefined =>
    seats.find(({ round }) => round.id === id)?.result;
  const ofRound = (round: RoundBrief): Column<PersonView>[] => {
    const heading = (text: string): string => `${roundName(round.number)} ${text}`;
    const columns: Column<PersonView>[] = [
      [heading(columnWords().place), (one) => result(one, round)?.final_place],
      [heading(words().prize), (one) => result(one, round)?.prize ?? undefined],
      [heading(words().reserve), (one) => result(one, round)?.reserve ?? undefined],
      [heading(words().team), (one) => result(one, round)?.team ?? undefined],
      [
        heading(words().notes),
        (one) => (result(one, round)?.absent ? markWords().absent : undefined),
      ],
    ];
    return columns.flatMap((column) => ifUsed(people, column));
  };
  const hasTickets = people.some(({ tickets }) => tickets > 1);
  const columns: Column<PersonView>[] = [
    [words().number, (one) => one.number],
    [columnWords().name, (one) => one.name ?? ""],
    ...keptHeadings(people).map(
      (heading): Column<PersonView> => [heading, (one) => one.columns[heading]],
    ),
    ...ifUsed<PersonView>(people, [
      words().tickets,
      (one) => (hasTickets ? one.tickets : undefined),
    ]),
    [
      words().prizes,
      (one) => played.flatMap((round) => result(one, round)?.prize ?? []).join(" / "),
    ],
    ...played.flatMap(ofRound),
    ...ifUsed<PersonView>(people, [
      words().notes,
      (one) => (one.removed ? words().removed : undefined),
    ]),
  ];
  save(
    `gunbai-${series.slice(0, 8)}-all`,
    columns,
    people.filter(({ name }) => name !== null),
  );
}
