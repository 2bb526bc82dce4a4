/** What a chart of one or more curves is given, and how each curve is told from the others. */

export interface Point {
  x: number;
  y: number;
  /** The value as it is read out. */
  text: () => string;
  /** Two of these hold a line level across a gap. They get no mark. */
  isCorner?: boolean;
}

export interface Series {
  name: string;
  points: Point[];
}

const COLOURS = 8;
const DASHES = ["none", "7 3", "2 3"];

/** The distinct values, ascending, and the least distance between two of them. */
export function spacing(values: number[]): { xs: number[]; step: number } {
  const xs = [...new Set(values)].sort((a, b) => a - b);
  const gaps = xs.slice(1).map((x, at) => x - (xs[at] ?? 0));
  return { xs, step: gaps.reduce((least, gap) => Math.min(least, gap), gaps[0] ?? 1) };
}

export function colourOf(series: number): string {
  return `var(--series-${series % COLOURS})`;
}

export function dashesOf(series: number): string {
  return DASHES[Math.floor(series / COLOURS) % DASHES.length] ?? "none";
}
