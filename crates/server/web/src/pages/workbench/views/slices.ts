/** Lays a table's cells out for a chart. The cells need not fill a box. */

import type { Grid } from "../charts/HeatMap";
import type { Series } from "../charts/series";
import type { Axis } from "../protocol";
import type { CellReader } from "./cells";

export function labelAt({ labels, at }: Axis, cell: number): string {
  return labels[at[cell] ?? 0] ?? "";
}

/** The cells that have the given label on each of the given axes. */
export function sliceOf(count: number, fixed: [Axis, number][]): number[] {
  const cells = Array.from({ length: count }, (_, cell) => cell);
  return cells.filter((cell) => fixed.every(([{ at }, label]) => at[cell] === label));
}

export function gridOf(slice: number[], rows: Axis, columns: Axis): Grid {
  const across = columns.labels.length;
  const cells = new Int32Array(rows.labels.length * across).fill(-1);
  for (const cell of slice) cells[(rows.at[cell] ?? 0) * across + (columns.at[cell] ?? 0)] = cell;
  return { rows, columns, cells };
}

/** One axis, broken into lines as a calendar is, so that a period shows as a pattern. */
export function wrappedGridOf(slice: number[], { name, labels, at }: Axis, across: number): Grid {
  const starts = labels.filter((_, index) => index % across === 0);
  const cells = new Int32Array(starts.length * across).fill(-1);
  for (const cell of slice) cells[at[cell] ?? 0] = cell;
  const offsets = Array.from({ length: across }, (_, offset) => `+${offset}`);
  return { rows: { name, labels: starts }, columns: { name: "", labels: offsets }, cells };
}

/** A curve along one axis for each label of the other, if there is another. */
export function seriesOf(slice: number[], reader: CellReader, along: Axis, each?: Axis): Series[] {
  const names = each?.labels.map((label) => `${each.name} = ${label}`) ?? [""];
  const series = names.map((name): Series => ({ name, points: [] }));
  for (const cell of slice) {
    const [index, y] = [along.at[cell] ?? 0, reader.number?.(cell) ?? null];
    const text = (): string => reader.text(cell);
    if (y !== null)
      series[each?.at[cell] ?? 0]?.points.push({ x: along.values?.[index] ?? index, y, text });
  }
  for (const { points } of series) points.sort((a, b) => a.x - b.x);
  return series;
}
