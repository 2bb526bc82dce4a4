import { expect, test } from "vitest";
import { toCsv } from "../src/common/result/spreadsheet";

test("a spreadsheet neither runs a cell, rounds it, nor takes it for a date", () => {
  const cells = [
    ["=1+1", "'=1+1"],
    [" @a", "' @a"],
    ["－1", "'－1"],
    ['a,"b"', '"a,""b"""'],
    ["a;=1", '"a;=1"'],
    ["007", '"=""007"""'],
    ["1-2", '"=""1-2"""'],
    ["3月1日", '"=""3月1日"""'],
    ["No. 7", "No. 7"],
    [-5n, "-5"],
    [2_000_000_000_002n, '"=""2000000000002"""'],
    [undefined, ""],
  ];
  const expected = `\uFEFF${cells.map(([, field]) => field).join(",")}\r\n`;
  expect(toCsv([cells.map(([cell]) => cell)])).toBe(expected);
});
