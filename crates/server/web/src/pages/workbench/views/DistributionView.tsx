import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import { ChartBox } from "../charts/ChartBox";
import { SeriesChart } from "../charts/SeriesChart";
import { colourOf, spacing } from "../charts/series";
import type { Curve, Row } from "../protocol";
import type { Chances } from "../state/work";
import { decimal, percent, rounded } from "../ui/numbers";
import { Scroller } from "../ui/Scroller";
import { Segments } from "../ui/Segments";
import { terms } from "../ui/terms";
import { useShortened } from "../ui/use-shortened";
import { distributionRows } from "./csv";
import {
  chanceOf,
  chanceOfYes,
  curveName,
  pointOf,
  pointsOf,
  sharedSubject,
  shortNames,
} from "./curves";

/** A long distribution is charted without ends that are this unlikely, since they would squeeze the rest. */
const [LONG_CURVE, FAINT_TAIL] = [40, 1e-4];

const words = translated({
  en: {
    mode: "Chance of",
    modes: { normal: "Normal", at_least: "At least", at_most: "At most" },
    chances: { normal: "Chance", at_least: "Chance of at least", at_most: "Chance of at most" },
    yes: "The chance of success, which is 1 or true",
    result: "Result",
    summary: "Summary",
    curve: "Curve",
    mean: "Mean",
    deviation: "Deviation",
    percentiles: "Percentiles",
    remainder: "All that is not listed:",
    tails: (chance: string) =>
      `The chart leaves out tails of under ${chance}. The tables have them.`,
  },
  ja: {
    mode: "確率の種類",
    modes: { normal: "ちょうど", at_least: "以上", at_most: "以下" },
    chances: { normal: "確率", at_least: "その値以上の確率", at_most: "その値以下の確率" },
    yes: "成功する確率（結果が 1 または true）",
    result: "結果",
    summary: "要約",
    curve: "曲線",
    mean: "平均",
    deviation: "標準偏差",
    percentiles: "パーセンタイル",
    remainder: "表にない結果の合計:",
    tails: (chance: string) => `グラフでは ${chance} 未満の裾を省いています。表には載っています。`,
  },
});

function charted(rows: Row[]): Row[] {
  if (rows.length <= LONG_CURVE) return rows;
  const kept = rows.filter((row) => Math.min(row.at_least, row.at_most) >= FAINT_TAIL);
  return kept.length > 1 ? kept : rows;
}

interface Props {
  curves: Curve[];
  chosen: Chances;
  onChoose: (chances: Chances) => void;
}

export function DistributionView({ curves, chosen, onChoose }: Props): VNode {
  const [count, more] = useShortened(curves.length, 6);
  const rows = curves.flatMap((curve) => curve.rows);
  const isNumeric = rows.every(({ value }) => value !== null);
  const mode = isNumeric ? chosen : "normal";
  const labels = isNumeric ? undefined : [...new Set(rows.map(({ label }) => label))];
  const places = new Map(labels?.map((label, at) => [label, at]));
  const [subject, names] = [sharedSubject(curves), shortNames(curves)];
  const { step } = spacing(rows.map(({ value }) => value ?? 0));
  const drawn = curves.map(({ rows }) => (isNumeric ? charted(rows) : rows));
  const series = curves.map((curve, at) => ({
    name: names[at] ?? "",
    points: isNumeric
      ? pointsOf(drawn[at] ?? [], mode, step)
      : curve.rows
          .map((row) => pointOf(row, places.get(row.label) ?? 0, mode))
          .sort((a, b) => a.x - b.x),
  }));
  const isBars = curves.length === 1 || !isNumeric || curves.every(({ rows }) => rows.length <= 2);
  const areTests = curves.every((curve) => chanceOfYes(curve) !== undefined);
  const tools = isNumeric && (
    <Segments<Chances>
      label={words().mode}
      options={["normal", "at_least", "at_most"]}
      nameOf={(one) => words().modes[one]}
      value={mode}
      onChange={onChoose}
    />
  );
  return (
    <>
      {areTests && <Tests curves={curves} />}
      <ChartBox name="distribution" tools={tools} hasChart rows={() => distributionRows(curves)}>
        <SeriesChart
          series={series}
          labels={labels}
          isPercent
          xTitle={words().result}
          yTitle={words().chances[mode] + (subject ? ` · ${subject}` : "")}
          marks={isBars ? "bars" : mode === "normal" && curves.length <= 4 ? "area" : "lines"}
        />
      </ChartBox>
      {drawn.flat().length < rows.length && (
        <p class="hint">{words().tails(percent(FAINT_TAIL))}</p>
      )}
      {!areTests && curves.some(({ mean }) => mean) && <Summary curves={curves} />}
      <div class="curve-tables">
        {curves.slice(0, count).map((curve, at) => (
          <CurveTable key={at} curve={curve} index={at} mode={mode} />
        ))}
      </div>
      {more}
    </>
  );
}

function CurveName({ name, index }: { name?: string; index: number }): VNode {
  return (
    <>
      <i class="swatch" style={{ background: colourOf(index) }} /> <code>{name}</code>
    </>
  );
}

function Tests({ curves }: { curves: Curve[] }): VNode {
  const names = shortNames(curves);
  return (
    <div class="headline">
      <p class="hint">{words().yes}</p>
      {curves.map((curve, at) => (
        <p key={at}>
          <b class={curves.length === 1 ? "big" : undefined}>{percent(chanceOfYes(curve) ?? 0)}</b>{" "}
          <code>{names[at]}</code>
        </p>
      ))}
    </div>
  );
}

function Summary({ curves }: { curves: Curve[] }): VNode {
  const names = shortNames(curves);
  const percents = [
    ...new Set(curves.flatMap(({ percentiles }) => percentiles.map((one) => one.percent))),
  ];
  return (
    <Scroller label={words().summary}>
      <table class="summary">
        <thead>
          <tr>
            <th rowSpan={2} class="start">
              {words().curve}
            </th>
            <th rowSpan={2}>{words().mean}</th>
            <th rowSpan={2}>{words().deviation}</th>
            {percents.length > 0 && (
              <th colSpan={percents.length} class="group">
                {words().percentiles}
              </th>
            )}
          </tr>
          <tr>
            {percents.map((one) => (
              <th key={one}>{one}%</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {curves.map((curve, at) => (
            <tr key={at}>
              <th scope="row" class="start">
                <CurveName name={names[at]} index={at} />
              </th>
              <td>
                {curve.mean && <b>{rounded(curve.mean, "expect")}</b>}
                {curve.mean?.is_exact && curve.mean.text.includes("/") && (
                  <span class="fraction">{curve.mean.text}</span>
                )}
              </td>
              <td>{curve.deviation !== null && decimal(curve.deviation, 4)}</td>
              {percents.map((one) => (
                <td key={one}>{curve.percentiles.find(({ percent }) => percent === one)?.text}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function CurveTable({ curve, index, mode }: { curve: Curve; index: number; mode: Chances }): VNode {
  const { rows, remainder } = curve;
  const [count, more] = useShortened(rows.length, 60);
  const most = rows.reduce((most, row) => Math.max(most, chanceOf(row, mode)), Number.MIN_VALUE);
  const hasExact = mode === "normal" && rows.some(({ chance }) => chance.is_exact);
  return (
    <div>
      <table class="chances">
        <caption>
          <CurveName name={curveName(curve)} index={index} />
        </caption>
        <thead>
          <tr>
            <th>{words().result}</th>
            <th colSpan={2} class="start">
              {words().chances[mode]}
            </th>
            {hasExact && <th class="start">{terms().exact}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, count).map((row, at) => (
            <tr key={at}>
              <th scope="row">{row.label}</th>
              <td>{percent(chanceOf(row, mode))}</td>
              <td class="meter">
                <i
                  style={{
                    width: `${(100 * chanceOf(row, mode)) / most}%`,
                    background: colourOf(index),
                  }}
                />
              </td>
              {hasExact && (
                <td>
                  <span class="fraction">{row.chance.is_exact && row.chance.text}</span>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {remainder > 0 && (
        <p class="hint">
          {words().remainder} {percent(remainder)}
        </p>
      )}
    </div>
  );
}
