/** Rows and cells out of a list as people paste it, or save it from a spreadsheet. */

import Papa from "papaparse";
import { isBlank, tidyLabel } from "../protocol/terms";

/** On equal evidence the earlier wins: a comma is the likeliest to stand inside a cell. */
const SEPARATORS = ["\t", ";", ",", "，"];
const BULLET = /^([-*•・●]\s*|[\d０-９]+[.)．）]\s*(?![\d０-９]))/;
/** As in a mail's list of recipients. */
const BRACKETED_MAIL = /<\S+@\S+>/g;
/** Enough rows to tell the separator by. */
const SAMPLE = 200;

export interface Cells {
  /** None is empty, and all are as wide as the widest. */
  rows: string[][];
  /** Whether the cells came from a spreadsheet's own columns. */
  isTabbed: boolean;
  /** The line of a quotation mark that is never closed. */
  brokenLine?: number;
}

export function readCells(pasted: string): Cells {
  const text = pasted.replace(BRACKETED_MAIL, "").replace(/\r\n?/g, "\n");
  const delimiter = separatorOf(text);
  const parsed = delimiter ? Papa.parse<string[]>(text, { delimiter, newline: "\n" }) : undefined;
  const isTabbed = delimiter === "\t";
  if (parsed?.errors[0]) return { rows: [], isTabbed, brokenLine: (parsed.errors[0].row ?? 0) + 1 };
  // In a plain list a comma or a quotation mark may belong to a name, but 、 never does.
  const plain = (): string[][] =>
    text.split("\n").flatMap((line) =>
      line
        .replace(/^"([^"]*)"$/, "$1")
        .split("、")
        .map((name) => [name]),
    );
  const tidy = (cell: string): string => (isBlank(cell) ? "" : tidyLabel(cell));
  let rows = (parsed?.data ?? plain())
    .map((row) => row.map(tidy))
    .filter((row) => row.some(Boolean));
  if (rows.every(([first = ""]) => BULLET.test(first))) {
    rows = rows.map(([first = "", ...rest]) => [first.replace(BULLET, ""), ...rest]);
  }
  const width = rows.reduce(
    (most, row) => Math.max(most, row.map(Boolean).lastIndexOf(true) + 1),
    0,
  );
  return {
    rows: rows.map((row) => Array.from({ length: width }, (_, at) => row[at] ?? "")),
    isTabbed,
  };
}

/** The one that splits the most rows, if that is at least half. A quoted cell may span lines. */
function separatorOf(text: string): string | undefined {
  const shares = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: SAMPLE });
    const rows = data.filter((row) => row.some((cell) => cell.trim()));
    return rows.filter((row) => row.length > 1).length / Math.max(1, rows.length);
  });
  const best = Math.max(...shares);
  return best >= 0.5 ? SEPARATORS[shares.indexOf(best)] : undefined;
}

/** As a spreadsheet would paste them. The last tab keeps a single column from being split at commas. */
export function toText(rows: string[][]): string {
  return Papa.unparse(
    rows.map((row) => (row.length > 1 ? row : [...row, ""])),
    { delimiter: "\t", newline: "\n" },
  );
}

/** A heading without the differences that do not matter. */
export function plainHeading(cell: string): string {
  return cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_*:?？-]/g, "");
}

export function isNumber(cell: string): boolean {
  return /^[A-Z]{0,2}[\d０-９][\d０-９\s.,:/+-]*$/.test(cell);
}

/**
 * A header by its shape alone: the first full row, if it has words above a column of numbers.
 * -1 if there is none.
 */
export function headerByShape(rows: string[][]): number {
  const filled = rows.slice(0, SAMPLE).map((row) => row.filter(Boolean).length);
  const usual = [...filled].sort((a, b) => a - b)[filled.length >> 1] ?? 0;
  const at = filled.findIndex((count) => count >= Math.max(2, usual));
  const [header, below] = [rows[at], rows.slice(at + 1, at + SAMPLE)];
  if (!header || header.some(isNumber) || below.length === 0) return -1;
  const isCounted = (heading: string, column: number): boolean =>
    heading !== "" &&
    below.filter((row) => isNumber(row[column] ?? "")).length > 0.6 * below.length;
  return header.some(isCounted) ? at : -1;
}
