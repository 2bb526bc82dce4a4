/** How the curves of a distribution are named and plotted. */

import type { Point } from "../charts/series";
import type { Curve, Row } from "../protocol";
import type { Chances } from "../state/work";
import { figureText, percent } from "../ui/numbers";

export function curveName({ subject, settings }: Curve): string {
  return [subject, ...settings].join(", ");
}

/** What all the curves are of, if they differ only in their params. */
export function sharedSubject(curves: Curve[]): string | undefined {
  const subject = curves[0]?.subject;
  return curves.length > 1 &&
    curves.every((one) => one.subject === subject && one.settings.length > 0)
    ? subject
    : undefined;
}

/** Only what tells each curve from the others. */
export function shortNames(curves: Curve[]): string[] {
  const isShared = sharedSubject(curves) !== undefined;
  return curves.map((curve) => (isShared ? curve.settings.join(", ") : curveName(curve)));
}

export function chanceOf(row: Row, mode: Chances): number {
  return mode === "normal" ? (row.chance.value ?? 0) : row[mode];
}

/** The chance of 1 or true, if the only other result is 0 or false. Either may be impossible. */
export function chanceOfYes({ rows }: Curve): number | undefined {
  const isAmong = (labels: string[]): boolean => rows.every(({ label }) => labels.includes(label));
  if (!isAmong(["0", "1"]) && !isAmong(["false", "true"])) return undefined;
  return rows.find(({ label }) => label === "1" || label === "true")?.chance.value ?? 0;
}

export function pointOf(row: Row, x: number, mode: Chances): Point {
  const text = (): string =>
    mode === "normal" ? figureText(row.chance, "odds") : percent(row[mode]);
  return { x, y: chanceOf(row, mode), text };
}

/**
 * The points of some ascending totals. Where they skip a `step`, the line gets a corner at each end of
 * the gap, since a straight one across it would give chances to totals that cannot be rolled.
 */
export function pointsOf(rows: Row[], mode: Chances, step: number): Point[] {
  return rows.flatMap((row, at) => {
    const point = pointOf(row, row.value ?? 0, mode);
    const next = rows[at + 1];
    const gap = (next?.value ?? point.x) - point.x;
    if (!next || gap < 1.5 * step) return point;
    const y = { normal: 0, at_least: next.at_least, at_most: row.at_most }[mode];
    const inset = Math.min(step, gap / 2);
    const corner = (x: number): Point => ({ x, y, text: () => percent(y), isCorner: true });
    return [point, corner(point.x + inset), corner(point.x + gap - inset)];
  });
}
