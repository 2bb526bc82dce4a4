import type { Place } from "../protocol";

/** Where a place lies in `text`. The engine counts code points, and JavaScript UTF-16 units. */
export function rangeOf(text: string, place: Place): { from: number; to: number } {
  const lines = text.split("\n");
  const line = lines[place.line - 1];
  if (line === undefined) return { from: text.length, to: text.length };
  const start = lines.slice(0, place.line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const offset = (points: number): number => start + [...line].slice(0, points).join("").length;
  return { from: offset(place.from), to: offset(Math.max(place.from, place.to)) };
}
