import { download } from "../device/files";
import { translated } from "../ui/language";
import { marksOf } from "./marks";
import type { Row } from "./rows";
import { shownName } from "./SeatName";
import { columnWords } from "./Standings";
import { type Cell, csvFile } from "./spreadsheet";

const words = translated({
  en: { headings: ["Seat", "Prize", "Prize as drawn", "Notes"], team: "Team" },
  ja: { headings: ["席番号", "景品", "抽選時の景品", "備考"], team: "チーム" },
});

/** Saves the ranking as CSV, with a column for teams if there are any. */
export function exportRanking(draw: string, rows: Row[], teams: Row[][], atDesk: boolean): void {
  const teamOf = new Map(teams.flatMap((team, index) => team.map((row) => [row, index + 1])));
  const ifTeams = (cell: Cell): Cell[] => (teams.length > 0 ? [cell] : []);
  const whole = (digits: string | null): Cell => (digits === null ? undefined : BigInt(digits));
  const { place, name, hand, score } = columnWords();
  const file = csvFile([
    [place, name, hand, score, ...words().headings, ...ifTeams(words().team)],
    ...rows.map((row) => [
      row.place,
      shownName(row, atDesk),
      whole(row.hand),
      whole(row.score),
      row.seat,
      row.prize,
      row.drawnPrize,
      marksOf(row).join(" / "),
      ...ifTeams(teamOf.get(row)),
    ]),
  ]);
  download(`gunbai-${draw.slice(0, 8)}.csv`, file);
}
