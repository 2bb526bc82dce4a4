import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { translated } from "../../../common/ui/language";
import { ChartBox } from "../charts/ChartBox";
import { HeatMap } from "../charts/HeatMap";
import { SeriesChart } from "../charts/SeriesChart";
import type { Axis, Period, Table } from "../protocol";
import { rounded } from "../ui/numbers";
import { Scroller } from "../ui/Scroller";
import { Segments } from "../ui/Segments";
import { terms } from "../ui/terms";
import { useShortened } from "../ui/use-shortened";
import { type CellReader, cellReader } from "./cells";
import { tableRows } from "./csv";
import { PeriodNote } from "./PeriodNote";
import { gridOf, labelAt, seriesOf, sliceOf, wrappedGridOf } from "./slices";

const MOST_LINES = 24;
/** A canvas can be no larger on some phones. */
const [MOST_PIXELS, LONGEST_SIDE] = [4_000_000, 16_384];

type Form = "map" | "chart" | "list";

const words = translated({
  en: {
    form: "Form",
    map: "Map",
    chart: "Chart",
    list: "List",
    swap: "Swap axes",
    rows: "Rows",
    columns: "Columns",
  },
  ja: {
    form: "表示",
    map: "マップ",
    chart: "グラフ",
    list: "一覧",
    swap: "軸を入れ替え",
    rows: "行",
    columns: "列",
  },
});

/** The forms that can show these axes, with the best first. */
function formsOf(
  reader: CellReader,
  first: Axis | undefined,
  second: Axis | undefined,
  prefersLines: boolean,
): Form[] {
  if (!first) return ["list"];
  const [down, across] = [first.labels.length, second?.labels.length ?? 1];
  const fitsMap =
    !second || (down * across <= MOST_PIXELS && Math.max(down, across) <= LONGEST_SIDE);
  const charts: Form[] = reader.number && across <= MOST_LINES ? ["chart"] : [];
  const maps: Form[] = fitsMap ? ["map"] : [];
  return prefersLines || !second ? [...charts, ...maps, "list"] : [...maps, ...charts, "list"];
}

export function TableView({ table, prefersLines }: { table: Table; prefersLines: boolean }): VNode {
  const [chosenForm, setForm] = useState<Form>();
  /** The names of the axes that the user has put first. */
  const [leading, setLeading] = useState<string[]>([]);
  const [fixedLabels, setFixedLabels] = useState<Record<string, string>>({});

  const reader = cellReader(table.cells);
  const varying = table.axes.filter(({ labels }) => labels.length > 1);
  const axes = [
    ...new Set([
      ...leading.flatMap((name) => varying.filter((axis) => axis.name === name)),
      ...varying,
    ]),
  ];
  const [first, second, ...others] = axes;
  const fixed = others.map((axis): [Axis, number] => [
    axis,
    Math.max(0, axis.labels.indexOf(fixedLabels[axis.name] ?? "")),
  ]);
  const forms = formsOf(reader, first, second, prefersLines);
  const form = forms.find((one) => one === chosenForm) ?? forms[0] ?? "list";
  const slice = sliceOf(table.cells.values.length, fixed);

  const describe = (cell: number): [string, string] => [
    table.axes.map((axis) => `${axis.name} = ${labelAt(axis, cell)}`).join(", "),
    reader.text(cell),
  ];
  const tools = (
    <>
      {forms.length > 1 && (
        <Segments
          label={words().form}
          options={forms}
          nameOf={(one) => words()[one]}
          value={form}
          onChange={setForm}
        />
      )}
      {first && second && form !== "list" && (
        <button type="button" class="quiet" onClick={() => setLeading([second.name, first.name])}>
          {words().swap}
        </button>
      )}
    </>
  );
  return (
    <>
      <ChartBox name="table" tools={tools} hasChart={form !== "list"} rows={() => tableRows(table)}>
        {first && second && others.length > 0 && form !== "list" && (
          <div class="slicer">
            {(["rows", "columns"] as const).map((side) => (
              <label key={side} class="field">
                <span>{words()[side]}</span>
                <select
                  value={(side === "rows" ? first : second).name}
                  onChange={({ currentTarget: { value } }) =>
                    setLeading(side === "rows" ? [value, second.name] : [first.name, value])
                  }
                >
                  {axes
                    .filter((axis) => axis !== (side === "rows" ? second : first))
                    .map(({ name }) => (
                      <option key={name} value={name}>
                        {name}
                      </option>
                    ))}
                </select>
              </label>
            ))}
            {fixed.map(([{ name, labels }, at]) => (
              <label key={name} class="field slice">
                <code>
                  {name} = {labels[at]}
                </code>
                <input
                  type="range"
                  aria-label={name}
                  aria-valuetext={labels[at]}
                  min={0}
                  max={labels.length - 1}
                  value={at}
                  onInput={({ currentTarget }) =>
                    setFixedLabels({
                      ...fixedLabels,
                      [name]: labels[currentTarget.valueAsNumber] ?? "",
                    })
                  }
                />
              </label>
            ))}
          </div>
        )}
        {form === "list" && <CellList table={table} reader={reader} />}
        {form === "map" && first && (
          <HeatMap
            shading={reader}
            title={reader.title}
            describe={describe}
            grid={
              second
                ? gridOf(slice, first, second)
                : wrappedGridOf(slice, first, lineLength(first.labels.length, table.period))
            }
          />
        )}
        {form === "chart" && first && (
          <SeriesChart
            series={seriesOf(slice, reader, first, second)}
            xTitle={first.name}
            yTitle={reader.title}
            marks={table.cells.of === "grundy" ? "dots" : first.values ? "lines" : "bars"}
            labels={first.values ? undefined : first.labels}
            isPercent={table.cells.of === "odds"}
          />
        )}
      </ChartBox>
      {table.period && <PeriodNote period={table.period} />}
    </>
  );
}

/** It makes one axis into a map that is about square. It is a round number, or else whole periods. */
function lineLength(count: number, period: Period | null): number {
  const round = [10, 20, 50, 100, 200].find((length) => length * length >= count) ?? 500;
  const cycle = Number(period?.length ?? round);
  return Math.min(count, cycle <= 2 * round ? cycle * Math.round(round / cycle) : round);
}

function CellList({
  table: { axes, cells, pattern },
  reader,
}: {
  table: Table;
  reader: CellReader;
}): VNode {
  const [count, more] = useShortened(cells.values.length, 100);
  const figures = cells.of === "odds" || cells.of === "expect" ? cells.values : [];
  const hasExact = figures.some(({ is_exact }) => is_exact);
  return (
    <>
      <Scroller label={words().list}>
        <table class="cell-list">
          <caption>
            <code>{pattern}</code>
          </caption>
          <thead>
            <tr>
              {axes.map(({ name }, at) => (
                <th key={at}>{name}</th>
              ))}
              <th class="start">{reader.title}</th>
              {hasExact && <th class="start">{terms().exact}</th>}
            </tr>
          </thead>
          <tbody>
            {Array.from({ length: count }, (_, cell) => (
              <tr key={cell}>
                {axes.map((axis, at) => (
                  <td key={at}>{labelAt(axis, cell)}</td>
                ))}
                <td class="start">
                  {figures[cell] && (cells.of === "odds" || cells.of === "expect")
                    ? rounded(figures[cell], cells.of, 6)
                    : reader.text(cell)}
                </td>
                {hasExact && (
                  <td class="fraction">{figures[cell]?.is_exact && figures[cell].text}</td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {more}
    </>
  );
}
