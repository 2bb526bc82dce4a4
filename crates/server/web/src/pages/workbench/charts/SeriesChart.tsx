/** Curves over one axis, as bars, lines or dots. */

import { scaleLinear } from "d3-scale";
import type { VNode } from "preact";
import { decimal, percent } from "../ui/numbers";
import { clipped, spacedIndices, textWidth, useWidth } from "./layout";
import { legend } from "./legend";
import { Probe, type Reading, type Spot } from "./Probe";
import { colourOf, dashesOf, type Point, type Series, spacing } from "./series";

/** Narrower bars than this blur together, and are drawn as an area. */
const THINNEST_BAR = 3;
const MOST_READINGS = 16;

interface Props {
  series: Series[];
  marks: "bars" | "area" | "lines" | "dots";
  xTitle: string;
  yTitle: string;
  /** If these are given, each `x` is an index into them. */
  labels?: string[];
  isPercent: boolean;
}

export function SeriesChart(props: Props): VNode {
  const [box, width] = useWidth();
  return (
    <div class="chart" ref={box}>
      {width > 0 && <Drawing {...props} width={width} />}
    </div>
  );
}

function extent(values: number[]): [number, number] {
  return values.reduce<[number, number]>(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [values[0] ?? 0, values[0] ?? 0],
  );
}

function marked(points: Point[]): Point[] {
  return points.filter(({ isCorner }) => !isCorner);
}

function Drawing({
  series,
  marks,
  xTitle,
  yTitle,
  labels,
  isPercent,
  width,
}: Props & { width: number }): VNode {
  const points = series.flatMap((one) => marked(one.points));
  const { xs, step: gap } = spacing(points.map(({ x }) => x));
  const keys = series.map(({ name }, at) => ({
    name,
    colour: colourOf(at),
    dashes: marks === "bars" ? undefined : dashesOf(at),
  }));
  const key = legend(
    keys.filter(({ name }) => name !== ""),
    width,
  );

  const top = key.height + 30;
  const bottom = top + Math.max(180, Math.min(300, width * 0.42));
  const height = bottom + 40;
  const [least, most] = extent([0, ...points.map(({ y }) => y)]);
  const y = scaleLinear([least, most > least ? most : 1], [bottom, top]).nice(5);
  const yTicks = y.ticks(5).filter((tick) => marks !== "dots" || Number.isInteger(tick));
  const yLabel = (tick: number): string => (isPercent ? `${decimal(100 * tick)}%` : decimal(tick));
  const left = Math.max(...yTicks.map((tick) => textWidth(yLabel(tick)))) + 10;
  const [first, last] = extent(xs);
  const x = scaleLinear([first - gap / 2, last + gap / 2], [left + 2, width - 10]);
  const pitch = x(first + gap) - x(first);

  const xLabel = (at: number): string => labels?.[at] ?? decimal(at, 12);
  const room =
    Math.min(110, extent((labels ?? [first, last, first + gap].map(xLabel)).map(textWidth))[1]) +
    14;
  const isWhole = xs.every(Number.isInteger);
  const xTicks = labels
    ? spacedIndices(labels.length, pitch, Math.min(room, 48))
    : xs.length <= 40 && pitch >= room
      ? xs
      : x.ticks((width - left) / (room + 30)).filter((tick) => !isWhole || Number.isInteger(tick));
  const labelRoom = labels ? pitch * (xTicks[1] ?? 1) - 6 : width;

  const barWidth = Math.min(64, (0.84 * pitch) / series.length);
  const style = marks === "bars" && barWidth < THINNEST_BAR ? "area" : marks;
  const draw = ({ points: path }: Series, at: number): VNode => {
    const points = marked(path);
    const colour = colourOf(at);
    if (style === "bars") {
      const shift = (at - series.length / 2) * barWidth;
      const bars = points.map(
        (point) => `M${x(point.x) + shift} ${y(0)}V${y(point.y)}h${barWidth}V${y(0)}z`,
      );
      const caption = (point: Point): string =>
        isPercent ? percent(point.y, 1) : decimal(point.y, 3);
      const hasRoom = points.every(
        (point) => textWidth(caption(point)) < (series.length > 1 ? barWidth : pitch - 1),
      );
      return (
        <g key={at}>
          <path d={bars.join("")} style={{ fill: colour }} />
          {hasRoom &&
            points.map((point) => (
              <text
                key={point.x}
                class="middle strong"
                x={x(point.x) + shift + barWidth / 2}
                y={y(Math.max(0, point.y)) - 4}
              >
                {caption(point)}
              </text>
            ))}
        </g>
      );
    }
    const places = (style === "dots" ? [] : path).map(
      (point) => `${x(point.x).toFixed(1)} ${y(point.y).toFixed(1)}`,
    );
    const line = places.length > 0 ? `M${places.join("L")}` : "";
    const [from, to] = extent(points.map((point) => x(point.x)));
    return (
      <g key={at} class="curve" style={{ stroke: colour }}>
        {style === "area" && line && (
          <path class="area" d={`${line}L${to} ${y(0)}H${from}z`} style={{ fill: colour }} />
        )}
        {style !== "dots" && <path d={line} stroke-width={2} stroke-dasharray={dashesOf(at)} />}
        {(style === "dots" || pitch >= 9 || points.length <= 40) && (
          <path
            d={dots(points, x, y)}
            stroke-width={Math.max(style === "dots" ? 2.5 : 4.5, Math.min(6, pitch))}
          />
        )}
      </g>
    );
  };

  const spotAt = (pixel: number): Spot => {
    const wanted = x.invert(pixel);
    const next = xs.findIndex((one, at) => wanted < (one + (xs[at + 1] ?? Infinity)) / 2);
    return [Math.max(0, next), 0];
  };
  const read = ([column]: Spot): Reading => {
    const at = xs[column] ?? 0;
    const found = series.flatMap(({ name, points }, index) => {
      const point = points.find((one) => one.x >= at);
      return point && (point.x === at || point.isCorner)
        ? [{ name, index, text: point.text() }]
        : [];
    });
    const span = style === "bars" ? Math.min(pitch, barWidth * series.length + 8) : 0;
    return {
      box: { left: x(at) - span / 2, top, width: span, height: bottom - top },
      content: (
        <>
          <b>
            {xTitle}: {xLabel(at)}
          </b>
          {found.slice(0, MOST_READINGS).map(({ name, index, text }) => (
            <p key={index}>
              <i class="swatch" style={{ background: colourOf(index) }} /> <span>{name}</span>{" "}
              <b>{text}</b>
            </p>
          ))}
        </>
      ),
    };
  };

  return (
    <>
      <svg
        class="drawing"
        width={width}
        height={height}
        role="img"
        aria-label={`${yTitle} / ${xTitle}`}
      >
        {key.drawing}
        <text y={top - 18}>{clipped(yTitle, width)}</text>
        {yTicks.map((tick) => (
          <g key={tick} transform={`translate(0 ${Math.round(y(tick)) + 0.5})`}>
            <path class={tick === 0 ? "axis" : "grid"} d={`M${left} 0H${width}`} />
            <text class="end" x={left - 6} dy="0.35em">
              {yLabel(tick)}
            </text>
          </g>
        ))}
        {xTicks.map((tick) => (
          <text key={tick} class="middle" x={x(tick)} y={bottom + 17}>
            {clipped(xLabel(tick), labelRoom)}
          </text>
        ))}
        <text class="middle" x={(left + width) / 2} y={height - 4}>
          {xTitle}
        </text>
        {series.map(draw)}
      </svg>
      <Probe width={width} height={height} size={[xs.length, 1]} spotAt={spotAt} read={read} />
    </>
  );
}

/** One path for all, and one dot for those that coincide, since there can be 250,000. */
function dots(points: Point[], x: (value: number) => number, y: (value: number) => number): string {
  const grain = points.length > 2000 ? 1 : 0.25;
  const snap = (pixel: number): number => Math.round(pixel / grain) * grain;
  return [...new Set(points.map((point) => `M${snap(x(point.x))} ${snap(y(point.y))}h0`))].join("");
}
