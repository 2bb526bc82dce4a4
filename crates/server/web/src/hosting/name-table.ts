/** Names out of a list as people paste it, or save it from a spreadsheet. */

import Papa from "papaparse";
import { tidyLabel } from "../protocol/terms";

/** On equal evidence the earlier wins: a comma is the likeliest to stand inside a cell. */
const SEPARATORS = ["\t", ";", ",", "，"];
/** A header is looked for among this many rows, since titles may stand above it. */
const HEADER_ROWS = 10;
const PLAIN_HEADING =
  /^(names?|fullname|(player|guest|student|employee|participant|display)name|お?名前|氏名|なまえ|ご?芳名|(参加者|生徒|社員|会員|プレイヤー)名)$/;
/** Columns with these headings are joined. */
const PART_HEADING = /^((first|given|last|family|sur)name|姓|名|名字|苗字)$/;
/** These could be someone's entry in a plain list, so they count only in a table or at its top. */
const LOOSE_HEADING =
  /name\W*$|名前|氏名|^((player|guest|student|participant|attendee|member)s?|ニックネーム|参加者|メンバー)$/;
const BULLET = /^([-*•・●]\s*|[\d０-９]+[.)．）]\s*(?![\d０-９]))/;
const NUMBER_OR_MAIL = /^[\d０-９\s.,:/+-]*$|\S@\S/;
/** As in a mail's list of recipients. */
const BRACKETED_MAIL = /<\S+@\S+>/g;

export interface NameTable {
  /** Below the header, if there is one. None is empty. */
  rows: string[][];
  /** The header and the titles above it. */
  skipped: string[];
  /** What to call each column: its heading, or its first value. */
  columns: string[];
  /** The columns that seem to hold the name. */
  likely: number[];
  /** The line of a quotation mark that is never closed. */
  brokenLine: number | undefined;
}

export function readNameTable(text: string): NameTable {
  const { cells, brokenLine } = split(text.replace(BRACKETED_MAIL, "").split(/\r\n?|\n/));
  const filled = cells.map((row) => row.map(tidyLabel)).filter((row) => row.some(Boolean));
  const headerAt = findHeader(filled);
  const header = filled[headerAt];
  let rows = filled.slice(headerAt + 1);
  // "Aoi, Ben, Chika" on one line is three names.
  if (!header && rows.length === 1) rows = rows.flat().flatMap((name) => (name ? [[name]] : []));
  if (rows.every(([first = ""]) => BULLET.test(first))) {
    rows = rows.map(([first = "", ...rest]) => [first.replace(BULLET, ""), ...rest]);
  }
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from(
    { length: width },
    (_, at) => header?.[at] || (rows.find((row) => row[at])?.[at] ?? ""),
  );
  const skipped = filled.slice(0, headerAt + 1).map((row) => row.filter(Boolean).join(", "));
  const likely = header ? nameColumns(header, true) : wordyColumns(rows, width);
  return { rows, skipped, columns, likely, brokenLine };
}

/** The names in the chosen columns, which are joined as a family and a given name are. */
export function namesIn({ rows }: NameTable, chosen: number[]): string[] {
  return rows.map((row) => tidyLabel(chosen.map((at) => row[at] ?? "").join(" "))).filter(Boolean);
}

function split(lines: string[]): { cells: string[][]; brokenLine?: number } {
  const use = (separator: string): number => lines.filter((l) => l.includes(separator)).length;
  const delimiter = SEPARATORS.reduce((best, next) => (use(next) > use(best) ? next : best));
  if (2 * use(delimiter) < lines.filter((line) => line.trim()).length) {
    // A plain list, where a comma or a quotation mark may belong to a name, but 、 never does.
    const names = lines.flatMap((line) => line.replace(/^"([^"]*)"$/, "$1").split("、"));
    return { cells: names.map((name) => [name]) };
  }
  const { data, errors } = Papa.parse<string[]>(lines.join("\n"), { delimiter, newline: "\n" });
  return errors[0] ? { cells: [], brokenLine: (errors[0].row ?? 0) + 1 } : { cells: data };
}

/** The widest row that names a column: a title such as "Guests" has one cell. -1 if none does. */
function findHeader(rows: string[][]): number {
  const widths = rows.slice(0, HEADER_ROWS).map((row, at) => {
    const width = row.filter(Boolean).length;
    // Below a row as wide as itself, a loose heading is more likely an entry.
    const isTop = rows.slice(0, at).every((above) => above.filter(Boolean).length < width);
    return nameColumns(row, isTop).length > 0 ? width : 0;
  });
  const widest = Math.max(0, ...widths);
  return widest > 0 ? widths.lastIndexOf(widest) : -1;
}

function nameColumns(row: string[], isLoose: boolean): number[] {
  const headings = row.map((cell) =>
    cell
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[([].*|[\s_*:-]/g, ""),
  );
  const fitting = (heading: RegExp): number[] =>
    [...row.keys()].filter((at) => heading.test(headings[at] ?? ""));
  // A second column of names is their reading, as in 氏名（カナ）.
  const choices = [fitting(PLAIN_HEADING).slice(0, 1), fitting(PART_HEADING)];
  if (isLoose) choices.push(fitting(LOOSE_HEADING).slice(0, 1));
  return choices.find((columns) => columns.length > 0) ?? [];
}

/** Every column but those of mostly numbers or addresses; or the first, if all are such. */
function wordyColumns(rows: string[][], width: number): number[] {
  const wordy = Array.from({ length: width }, (_, at) => at).filter((at) => {
    const cells = rows.flatMap((row) => row[at] || []);
    return cells.filter((cell) => !NUMBER_OR_MAIL.test(cell)).length > cells.length / 2;
  });
  return wordy.length > 0 ? wordy : [0];
}
