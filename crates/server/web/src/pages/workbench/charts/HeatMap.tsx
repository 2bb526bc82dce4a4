import type { VNode } from "preact";
import { clipped, FONT_PX, spacedIndices, textWidth, useWidth } from "./layout";
import { legend } from "./legend";
import { Probe, type Reading, type Spot } from "./Probe";
import { RAMP, type Shading } from "./shading";

/** Up to here each cell is a shape. Beyond it they are the pixels of one image, which is far faster. */
const MOST_SHAPES = 2500;
const LARGEST_CELL = 46;
const RAMP_WIDTH = 128;

interface Side {
  name: string;
  labels: string[];
}

export interface Grid {
  rows: Side;
  columns: Side;
  /** The table's cell at each place, row by row, or -1. */
  cells: Int32Array;
}

interface Props {
  grid: Grid;
  shading: Shading;
  title: string;
  /** Where a cell is, and what it holds. */
  describe: (cell: number) => [string, string];
}

export function HeatMap(props: Props): VNode {
  const [box, width] = useWidth();
  return (
    <div class="chart" ref={box}>
      {width > 0 && <Drawing {...props} width={width} />}
    </div>
  );
}

/** Of a sample, since measuring thousands would be slow. */
function widest(labels: string[]): number {
  return Math.min(
    96,
    Math.max(0, ...[...labels.slice(0, 20), ...labels.slice(-20)].map(textWidth)),
  );
}

function Drawing({ grid, shading, title, describe, width }: Props & { width: number }): VNode {
  const { rows, columns, cells } = grid;
  const [across, down] = [columns.labels.length, rows.labels.length];
  const key = legend(shading.keys, width);
  const rampLeft = shading.ramp ? textWidth(`${title}  ${shading.ramp[0]}`) + 14 : 0;
  const rampWidth = Math.min(RAMP_WIDTH, width - rampLeft - textWidth(shading.ramp?.[1] ?? "") - 8);
  const left = widest(rows.labels) + (rows.name ? 26 : 8);
  const top = key.height + (shading.ramp ? 22 : 0) + (columns.name ? 38 : 22);

  const marks =
    cells.length <= MOST_SHAPES
      ? Array.from(cells, (cell) => (cell < 0 ? "" : shading.mark(cell)))
      : [];
  const markWidth = Math.max(1, ...[...new Set(marks)].map(textWidth));
  const wide = (width - left - 8) / across;
  const tall = Math.max(320, Math.min(innerHeight - 335, 760)) / down;
  // Cells are square, unless their text needs more width or the map would be a sliver.
  const square = Math.min(wide, Math.max(tall, marks.length > 0 ? 15 : 0), LARGEST_CELL);
  const cellWidth = Math.min(
    wide,
    Math.max(square, marks.length > 0 ? markWidth + 8 : 0, Math.min(LARGEST_CELL, 240 / across)),
  );
  const cellHeight = Math.max(square, Math.min(26, 200 / down));
  const fontSize = Math.min(FONT_PX + 1, cellHeight - 4, (FONT_PX * (cellWidth - 3)) / markWidth);
  const height = top + down * cellHeight + 2;
  const inset = Math.min(cellWidth, cellHeight) >= 9 ? 1 : 0;

  const shapes = marks.map((mark, place) => {
    const cell = cells[place] ?? -1;
    const shade = cell < 0 ? undefined : shading.shadeOf(cell);
    const [x, y] = [
      left + (place % across) * cellWidth,
      top + Math.floor(place / across) * cellHeight,
    ];
    return (
      shade && (
        <g key={place}>
          <rect
            x={x}
            y={y}
            width={cellWidth - inset}
            height={cellHeight - inset}
            rx={2 * inset}
            fill={shade.colour}
          />
          {fontSize >= 8 && (
            <text
              class="middle"
              x={x + (cellWidth - inset) / 2}
              y={y + (cellHeight - inset) / 2}
              dy="0.35em"
              style={{ fill: shade.ink, fontSize: `${fontSize}px` }}
            >
              {mark}
            </text>
          )}
        </g>
      )
    );
  });

  const spotAt = (x: number, y: number): Spot => [
    Math.floor((x - left) / cellWidth),
    Math.floor((y - top) / cellHeight),
  ];
  const read = ([column, row]: Spot): Reading | undefined => {
    if (column < 0 || row < 0) return undefined;
    const cell = cells[row * across + column] ?? -1;
    const [where, what] = cell < 0 ? [] : describe(cell);
    return {
      box: {
        left: left + column * cellWidth,
        top: top + row * cellHeight,
        width: cellWidth - inset,
        height: cellHeight - inset,
      },
      content: where !== undefined && (
        <>
          <span>{where}</span>{" "}
          <p>
            <b>{what}</b>
          </p>
        </>
      ),
    };
  };

  const columnRoom = widest(columns.labels);
  return (
    <>
      <svg class="drawing" width={width} height={height} role="img" aria-label={title}>
        {key.drawing}
        {shading.ramp && (
          <g transform={`translate(0 ${key.height + 8})`}>
            <text class="strong" dy="0.35em">
              {title}
            </text>
            <text class="end" x={rampLeft - 5} dy="0.35em">
              {shading.ramp[0]}
            </text>
            {RAMP.map(({ colour }, at) => (
              <rect
                key={at}
                x={rampLeft + (at * rampWidth) / RAMP.length}
                y={-6}
                width={rampWidth / RAMP.length + 1}
                height={12}
                fill={colour}
              />
            ))}
            <text x={rampLeft + rampWidth + 6} dy="0.35em">
              {shading.ramp[1]}
            </text>
          </g>
        )}
        <text class="middle strong" x={left + (across * cellWidth) / 2} y={top - 23}>
          {columns.name}
        </text>
        <text
          class="middle strong"
          transform={`translate(11 ${top + (down * cellHeight) / 2}) rotate(${rows.name.length > 1 ? -90 : 0})`}
        >
          {rows.name}
        </text>
        {spacedIndices(across, cellWidth, columnRoom + 6).map((at) => (
          <text key={at} class="middle" x={left + (at + 0.5) * cellWidth} y={top - 6}>
            {clipped(columns.labels[at] ?? "", 96)}
          </text>
        ))}
        {spacedIndices(down, cellHeight, cellHeight >= 15 ? 15 : 24).map((at) => (
          <text key={at} class="end" x={left - 6} y={top + (at + 0.5) * cellHeight} dy="0.35em">
            {clipped(rows.labels[at] ?? "", 96)}
          </text>
        ))}
        {marks.length > 0 ? (
          shapes
        ) : (
          <image
            // Sharp pixels that are too small for the screen would leave whole rows out.
            class={Math.min(cellWidth, cellHeight) * devicePixelRatio >= 1 ? "sharp" : undefined}
            x={left}
            y={top}
            width={across * cellWidth}
            height={down * cellHeight}
            preserveAspectRatio="none"
            href={raster(grid, shading)}
          />
        )}
      </svg>
      <Probe width={width} height={height} size={[across, down]} spotAt={spotAt} read={read} />
    </>
  );
}

/** One pixel for each cell. It is kept, since the map is drawn again whenever its width changes. */
const rasters = new WeakMap<Grid, string>();

function raster(grid: Grid, shading: Shading): string {
  const known = rasters.get(grid);
  if (known) return known;
  const image = new ImageData(grid.columns.labels.length, grid.rows.labels.length);
  grid.cells.forEach((cell, place) => {
    const shade = cell < 0 ? undefined : shading.shadeOf(cell);
    if (!shade) return;
    image.data.set(shade.rgb, 4 * place);
    image.data[4 * place + 3] = 255;
  });
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const url = canvas.toDataURL();
  rasters.set(grid, url);
  return url;
}
