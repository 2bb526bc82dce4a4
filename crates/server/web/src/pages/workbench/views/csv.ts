/** Answers as rows for a spreadsheet. The headings are English, so that a script can rely on them. */

import type { Cell } from "../../../common/result/spreadsheet";
import type { Cells, Curve, Figure, Table } from "../protocol";
import { curveName } from "./curves";

/** A number if that loses nothing, so that a spreadsheet can calculate with it. */
function cellOf(text: string): Cell {
  return text !== "" && `${Number(text)}` === text && Number.isFinite(Number(text))
    ? Number(text)
    : text;
}

function figureCells({ value, text, is_exact }: Figure): Cell[] {
  return [value ?? text, is_exact ? cellOf(text) : undefined];
}

export function distributionRows(curves: Curve[]): Cell[][] {
  const rows = curves.flatMap((curve) =>
    curve.rows.map(({ label, value, chance, at_least, at_most }) => [
      curveName(curve),
      cellOf(label),
      ...figureCells(chance),
      ...(value === null ? [undefined, undefined] : [at_least, at_most]),
    ]),
  );
  return [["curve", "result", "chance", "exact", "at_least", "at_most"], ...rows];
}

export function tableRows({ axes, cells }: Table): Cell[][] {
  const [headings, values] = valueColumns(cells);
  const rows = values.map((value, cell) => [
    ...axes.map(({ labels, at }) => cellOf(labels[at[cell] ?? 0] ?? "")),
    ...value,
  ]);
  return [[...axes.map(({ name }) => name), ...headings], ...rows];
}

function valueColumns(cells: Cells): [string[], Cell[][]] {
  switch (cells.of) {
    case "grundy":
    case "winner":
      return [[cells.of], cells.values.map((value) => [value])];
    case "odds":
    case "expect":
      return [[cells.of, "exact"], cells.values.map(figureCells)];
    case "decision":
      return [
        ["decision", "tied_with"],
        cells.values.map((choice) => [choice?.name, choice?.tied_with.join("; ")]),
      ];
  }
}
