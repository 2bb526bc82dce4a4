/** The largest type at which groups of names fill a box. Widths are measured ones, in ems. */

/** These are the stylesheet's too, through `Wall`. */
export const METRICS = {
  row: 1.85,
  heading: 1.5,
  gap: 0.22,
  panelGap: 0.9,
  padding: 0.45,
} as const;
const AROUND_A_NAME = METRICS.gap + 2 * METRICS.padding;
/** Text wider than this is shrunk or wrapped by itself, rather than shrink all the rest. */
const WIDEST = { name: 20, heading: 12 } as const;
/** A name may be squeezed to this before it takes another cell. */
const SQUEEZE = 0.85;
const MOST_PANELS = 10;
const MOST_ACROSS = 12;

export interface Block {
  /** 0 if it has none. */
  heading: number;
  names: number[];
}

/** In pixels. */
export interface Box {
  width: number;
  height: number;
  largest: number;
}

export interface Layout {
  /** In pixels. */
  size: number;
  /** Blocks side by side, and cells side by side in each. */
  panels: number;
  across: number;
  /** A cell's width, with its gap. */
  cell: number;
  /** How many cells each block's each name takes. */
  spans: number[][];
}

/** With `inColumns`, no name takes more than one cell. */
export function fit(blocks: Block[], box: Box, inColumns: boolean): Layout {
  const cell =
    usualWidth(
      blocks.flatMap(({ names }) => names),
      WIDEST.name,
    ) + AROUND_A_NAME;
  const heading = usualWidth(
    blocks.map((block) => block.heading),
    WIDEST.heading,
  );
  let best: Layout = { size: 0, panels: 1, across: 1, cell, spans: [] };
  for (let across = 1; across <= MOST_ACROSS; across++) {
    const span = (name: number): number =>
      inColumns ? 1 : Math.min(across, Math.ceil((SQUEEZE * name + AROUND_A_NAME) / cell));
    const spans = blocks.map(({ names }) => names.map(span));
    const heights = blocks.map(
      (block, at) =>
        (block.heading && METRICS.heading) + METRICS.row * rowCount(spans[at] ?? [], across),
    );
    for (let panels = 1; panels <= Math.min(blocks.length, MOST_PANELS); panels++) {
      const width = panels * (Math.max(across * cell, heading) + METRICS.panelGap);
      const size = Math.min(box.largest, box.width / width, box.height / stacked(heights, panels));
      if (size <= best.size) continue;
      const room = (box.width / size / panels - METRICS.panelGap) / across;
      const widest = Math.max(0, ...blocks.flatMap(({ names }) => names)) + AROUND_A_NAME;
      best = { size, panels, across, cell: Math.min(room, Math.max(1.4 * cell, widest)), spans };
    }
  }
  return best;
}

/** Wide enough for all, unless a few are much wider than the rest. */
function usualWidth(widths: number[], most: number): number {
  const sorted = [...widths].sort((a, b) => a - b);
  const [usual = 0, widest = 0] = [0.8, 1].map(
    (share) => sorted[Math.floor(share * (sorted.length - 1))],
  );
  return Math.min(widest, 1.2 * usual, most);
}

function rowCount(spans: number[], across: number): number {
  let [rows, used] = [0, across];
  for (const span of spans) {
    if (used + span > across) [rows, used] = [rows + 1, 0];
    used += span;
  }
  return rows;
}

function stacked(heights: number[], panels: number): number {
  let total = 0;
  for (let at = 0; at < heights.length; at += panels) {
    total += Math.max(...heights.slice(at, at + panels)) + METRICS.panelGap;
  }
  return total;
}
