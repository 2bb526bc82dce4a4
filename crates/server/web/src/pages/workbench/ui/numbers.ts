/** Numbers as the page shows them, which is the same in both languages. */

import type { Figure, Quantity } from "../protocol";

/** A longer fraction would hide the chart that it is read from. */
const LONGEST_FRACTION = 24;

/** To so many significant digits, but to no fewer than two places, so that 25000.5 keeps its half. */
export function decimal(value: number, digits = 6): string {
  const isLarge = Math.abs(value) >= 10 ** (digits - 2);
  return `${Number(isLarge ? value.toFixed(2) : value.toPrecision(digits))}`;
}

/** It never rounds a chance to 0% or to 100%, which would say that the matter is certain. */
export function percent(chance: number, places = 2): string {
  const [value, least] = [100 * chance, 10 ** -places];
  if (value > 0 && value < least)
    return `${value < 1e-4 ? value.toExponential(1) : value.toPrecision(2)}%`;
  if (value < 100 && value > 100 - least) return `>${(100 - least).toFixed(places)}%`;
  return `${value.toFixed(places)}%`;
}

export function rounded({ value, text }: Figure, of: Quantity, digits = 4): string {
  if (value === null) return text;
  return of === "odds" ? percent(value, digits - 2) : decimal(value, digits + 1);
}

/** Rounded, and with its fraction if that is short and says more. */
export function figureText(figure: Figure, of: "odds" | "expect"): string {
  const isWorthShowing =
    figure.is_exact && figure.text.includes("/") && figure.text.length <= LONGEST_FRACTION;
  return rounded(figure, of) + (isWorthShowing ? ` (${figure.text})` : "");
}
