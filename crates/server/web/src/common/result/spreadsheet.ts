/** CSV that Excel, in any language, opens with every cell as it was meant. */

/** Excel shows a longer number as 2E+12, and keeps only 15 digits of it. */
const LONGEST_NUMBER = 11;
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** Text such as 007, 1-2, 1E5, 3月1日, Jan 1 or TRUE, which Excel would take for a value. */
const VALUE =
  /^(?:true|false|(?=.*[\d０-９])(?:[\d０-９\s.,:/%()$¥￥e+\-年月日時分秒]|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)+)$/i;

/** Text is a string; a number is not. */
export type Cell = string | number | bigint | undefined;

/** With a byte-order mark, without which Japanese Excel reads UTF-8 as Shift_JIS. */
export function toCsv(rows: Cell[][]): string {
  return `\uFEFF${rows.map((cells) => `${cells.map(field).join(",")}\r\n`).join("")}`;
}

function field(cell: Cell = ""): string {
  const text = guarded(cell);
  // Also for a semicolon, which is the separator of Excel in much of Europe.
  return /[",;]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
}

function guarded(cell: NonNullable<Cell>): string {
  // A decimal loses only its last digits, and must stay a number to be calculated with.
  if (typeof cell === "number" && !Number.isInteger(cell)) return `${cell}`;
  if (typeof cell !== "string") return `${cell}`.length > LONGEST_NUMBER ? `="${cell}"` : `${cell}`;
  if (FORMULA.test(cell)) return `'${cell}`;
  return VALUE.test(cell) ? `="${cell}"` : cell;
}

export function csvFile(rows: Cell[][]): Blob {
  return new Blob([toCsv(rows)], { type: "text/csv" });
}
