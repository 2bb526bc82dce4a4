import { expect, test } from "vitest";
import { toCsv } from "../src/common/result/spreadsheet";
import { rangeOf } from "../src/pages/workbench/editor/place";
import { percent } from "../src/pages/workbench/ui/numbers";
import { namedArguments } from "../src/pages/workbench/views/arguments";
import { distributionRows, tableRows } from "../src/pages/workbench/views/csv";
import { gridOf, seriesOf, sliceOf } from "../src/pages/workbench/views/slices";

const linesOf = (rows) => toCsv(rows).slice(1).trimEnd().split("\r\n");
const exact = (text, value) => ({ text, value, is_exact: true });
const axis = (name, labels, at) => ({ name, labels, at, values: labels.map(Number) });

test("in CSV, numbers stay numbers, and no fraction or name becomes a date or a formula", () => {
  const rows = [
    { label: "-1", value: -1, chance: exact("1/3", 1 / 3), at_least: 1, at_most: 1 / 3 },
    {
      label: "=A1",
      value: null,
      chance: { text: "0.5", value: 0.5, is_exact: false },
      at_least: 0,
      at_most: 0,
    },
  ];
  expect(
    linesOf(distributionRows([{ subject: "-max(1d4, n)", settings: ["n = 2"], rows }])),
  ).toEqual([
    "curve,result,chance,exact,at_least,at_most",
    `"'-max(1d4, n), n = 2",-1,0.3333333333333333,"=""1/3""",1,0.3333333333333333`,
    `"'-max(1d4, n), n = 2",'=A1,0.5,,,`,
  ]);
});

test("a table's CSV has a row for each cell, and keeps every digit of a large label", () => {
  const axes = [axis("n", ["0", "1000000000000000001"], [0, 1])];
  const csv = (of, values) => linesOf(tableRows({ axes, cells: { of, values } }));
  const large = '"=""1000000000000000001"""';
  expect(csv("grundy", [0, 7])).toEqual(["n,grundy", "0,0", `${large},7`]);
  expect(csv("expect", [exact("2", 2), exact("inf", null)])).toEqual([
    "n,expect,exact",
    "0,2,2",
    `${large},inf,inf`,
  ]);
  expect(csv("decision", [{ name: "hit", tied_with: ["stand"] }, null])).toEqual([
    "n,decision,tied_with",
    "0,hit,stand",
    `${large},,`,
  ]);
});

test("a slice of cells that fill no box leaves gaps", () => {
  const a = axis("a", ["0", "1"], [0, 1, 1, 0]);
  const b = axis("b", ["5", "6"], [0, 0, 1, 1]);
  const c = axis("c", ["0", "1"], [0, 0, 0, 1]);
  const slice = sliceOf(4, [[c, 0]]);
  expect([...gridOf(slice, a, b).cells]).toEqual([0, -1, 1, 2]);
  expect(seriesOf(slice, { number: (cell) => 10 * cell }, b, a)).toMatchObject([
    { name: "a = 0", points: [{ x: 5, y: 0 }] },
    {
      name: "a = 1",
      points: [
        { x: 5, y: 10 },
        { x: 6, y: 20 },
      ],
    },
  ]);
});

test("only what is certain is shown as 0% or 100%", () => {
  expect([0, 1e-7, 0.125, 1 - 1e-7, 1].map((chance) => percent(chance))).toEqual([
    "0.00%",
    "1.0e-5%",
    "12.50%",
    ">99.99%",
    "100.00%",
  ]);
});

test("a place is counted in code points, and stays within the text", () => {
  const text = "🎲\n🎲 oops";
  const { from, to } = rangeOf(text, { line: 2, from: 2, to: 99 });
  expect([text.slice(from), to]).toEqual(["oops", text.length]);
  expect(rangeOf(text, { line: 3, from: 0, to: 1 })).toEqual({
    from: text.length,
    to: text.length,
  });
});

test("a position's arguments are named only if it is a plain state", () => {
  const names = [{ name: "turn", arguments: ["me", "rows"], is_state: true }];
  expect(namedArguments("turn(-3, [1, 2])", names)).toEqual([
    ["me", "-3"],
    ["rows", "[1, 2]"],
  ]);
  for (const other of ["turn(1, []) at line 4", 'turn(1, "a, b")', "turn(1)", "other(1, 2)"])
    expect(namedArguments(other, names)).toEqual([]);
});
