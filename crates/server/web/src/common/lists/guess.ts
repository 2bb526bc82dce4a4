/** A guess at which row of a list is its header, what each column is, and which rows are nobody. */

import { type Cells, headerByShape, isNumber, plainHeading } from "./cells";

/** Columns of names are joined, as a family and a given name are. */
export type Role = "name" | "tickets" | "keep" | "skip";

export interface Layout {
  /** -1 if there is none. The rows above it are titles. */
  header: number;
  roles: Role[];
}

export interface Guess extends Layout {
  /** If not, the host is asked. */
  isSure: boolean;
}

/** A header is looked for among this many rows, since titles may stand above it. */
const HEADER_ROWS = 10;
const SAMPLE = 500;
const WHOLE_NAME =
  /^(names?|fullname|(player|guest|student|employee|staff|participant|display)name|お?名前|氏名|姓名|なまえ|ご?芳名|(参加者|生徒|社員|会員|プレイヤー)名)(\(.*|\[.*)?$/;
const NAME_PART =
  /^((first|given|last|family|sur)name|姓|名|名字|苗字)(\(.*)?$|^(氏名|お?名前)\((姓|名)\)$/;
/** These could be someone's entry in a plain list, so they count only in a table or at its top. */
const LOOSE_NAME =
  /name(\(.*)?$|名前|氏名|^((player|guest|student|participant|attendee|member|employee)s?|ニックネーム|参加者|メンバー)$/;
/** Only a header that was found in another way can have this. */
const ENDS_LIKE_A_NAME = /[名者]$/;
const READING = /カナ|かな|ガナ|がな|よみ|読み|ローマ字|kana|reading|\((セイ|メイ)\)/;
const GROUP =
  /depart|dept|team|group|class|compan|office|branch|division|部|課|所属|組|クラス|学年|班|店|会社|チーム|役職/;
const TICKETS =
  /^((numberof|no\.?of)?(tickets?|entries|chances|lots)|weight|(応募|抽選|申込)?口数|枚数|票数|抽選券(数|枚数)?|チケット(数|枚数)?|重み|倍率)(\(.*)?$/;
const TOTAL = /^((総|合|小)?計|(sub|grand ?)?total|以上)[:：]?$/i;
const HEAD_COUNT = /^(計\s*)?[\d０-９,]+\s*(名|人|people|guests|persons)$/i;

/** "Aoi, Ben, Chika" on one line is three names. One row of a spreadsheet is one person. */
export function asRows({ rows, isTabbed }: Cells): string[][] {
  const [only] = rows;
  return only && rows.length === 1 && !isTabbed ? only.filter(Boolean).map((name) => [name]) : rows;
}

/** `chosenHeader` is the host's own choice, if they made one. */
export function guessLayout(rows: string[][], chosenHeader?: number): Guess {
  const byWords = headerByWords(rows);
  const header = chosenHeader ?? (byWords >= 0 ? byWords : headerByShape(rows));
  const headings = (rows[header] ?? []).map(plainHeading);
  const body = rows.slice(header + 1, header + 1 + SAMPLE);
  const columns = (rows[0] ?? []).map((_, at) => body.flatMap((row) => row[at] || []));
  const wordy = [...columns.keys()].filter((at) => isWordy(columns[at] ?? []));

  const named = namedColumns(headings, true);
  const hinted = wordy.filter(
    (at) => ENDS_LIKE_A_NAME.test(headings[at] ?? "") && isPersonal(headings[at] ?? ""),
  );
  const names =
    [named, hinted.slice(0, 1)].find((found) => found.length > 0) ?? likeliest(columns, wordy);
  const tickets = headings.findIndex((heading) => TICKETS.test(heading));
  const roles = columns.map((_, at): Role => {
    if (names.includes(at)) return "name";
    if (at === tickets) return "tickets";
    return GROUP.test(headings[at] ?? "") ? "keep" : "skip";
  });
  const isSure =
    columns.length <= 1 ||
    named.length > 0 ||
    (header >= 0 && (hinted.length === 1 || wordy.length === 1));
  return { header, roles, isSure };
}

export function isTotal(row: string[]): boolean {
  return row.some((cell) => TOTAL.test(cell));
}

/** Whether a row below the header is nobody: that header again, or a total. */
export function isNobody(row: string[], header: string[] | undefined): boolean {
  if (header && row.every((cell, at) => cell === header[at])) return true;
  return (
    isTotal(row) || (row.filter(Boolean).length === 1 && row.some((cell) => HEAD_COUNT.test(cell)))
  );
}

/** The first of the widest rows that name a column: a title such as "Guests" has one cell. */
function headerByWords(rows: string[][]): number {
  const width = (row: string[]): number => row.filter(Boolean).length;
  const widths = rows.slice(0, HEADER_ROWS).map((row, at) => {
    // Below a row as wide as itself, a loose heading is more likely an entry.
    const isTop = rows.slice(0, at).every((above) => width(above) < width(row));
    return namedColumns(row.map(plainHeading), isTop).length > 0 ? width(row) : 0;
  });
  const widest = Math.max(0, ...widths);
  let at = widest > 0 ? widths.indexOf(widest) : -1;
  // In a single column, "Guests" may stand right above "Name".
  while (widest === 1 && widths[at + 1] === 1) at++;
  return at;
}

function isPersonal(heading: string): boolean {
  return !READING.test(heading) && !GROUP.test(heading);
}

function namedColumns(headings: string[], isLoose: boolean): number[] {
  const fitting = (pattern: RegExp): number[] =>
    headings.flatMap((heading, at) => (pattern.test(heading) && isPersonal(heading) ? at : []));
  const parts = fitting(NAME_PART);
  const whole = fitting(WHOLE_NAME)
    .filter((at) => !parts.includes(at))
    .slice(0, 1);
  // Beside a lone "Surname", "Name" is the rest of it.
  if (parts.length === 1) return [...whole, ...parts];
  return (
    [whole, parts, isLoose ? fitting(LOOSE_NAME).slice(0, 1) : []].find(
      (found) => found.length > 0,
    ) ?? []
  );
}

function isWordy(cells: string[]): boolean {
  return cells.filter((cell) => !isNumber(cell) && !/\S@\S/.test(cell)).length > cells.length / 2;
}

/** People's names differ from row to row, where departments repeat. */
function likeliest(columns: string[][], wordy: number[]): number[] {
  const variety = (at: number): number => new Set(columns[at]).size;
  const most = Math.max(...wordy.map(variety));
  return [wordy.find((at) => variety(at) >= 0.8 * most) ?? 0];
}
