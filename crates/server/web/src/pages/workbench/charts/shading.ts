/** The colours of a heat map. They are the same on a light page and a dark one. */

import { scaleLinear } from "d3-scale";
import type { Key } from "./legend";

export interface Shade {
  colour: string;
  rgb: number[];
  /** For text on it. */
  ink: string;
}

export interface Shading {
  /** Undefined leaves the cell empty. */
  shadeOf: (cell: number) => Shade | undefined;
  /** What to write in the cell, if there is room. */
  mark: (cell: number) => string;
  keys: Key[];
  /** The labels of the two ends of `RAMP`, if that is used. */
  ramp?: [string, string];
}

function shade(rgb: number[]): Shade {
  const [red = 0, green = 0, blue = 0] = rgb;
  const isDark = 0.299 * red + 0.587 * green + 0.114 * blue < 138;
  return { colour: `rgb(${rgb.join(", ")})`, rgb, ink: isDark ? "#fff" : "#231a17" };
}

/** It darkens all the way, so that it can be read without its hues. */
const blend = scaleLinear(
  [0, 0.33, 0.66, 1],
  [
    [251, 243, 214],
    [158, 208, 190],
    [72, 128, 178],
    [58, 32, 104],
  ],
);
const STEPS = 64;
export const RAMP: Shade[] = Array.from({ length: STEPS }, (_, at) =>
  shade(blend(at / (STEPS - 1)).map(Math.round)),
);

export function rampShade(value: number, least: number, most: number): Shade | undefined {
  return RAMP[Math.round(((STEPS - 1) * (value - least)) / (most - least || 1))];
}

export const LOSS = shade([208, 52, 26]);
export const WIN = shade([240, 229, 200]);
export const DRAW = shade([116, 168, 204]);

/** Light and dark take turns, so that the first few differ in more than hue. */
const KINDS = [
  [240, 208, 128],
  [88, 58, 130],
  [150, 206, 190],
  [190, 62, 38],
  [168, 196, 236],
  [36, 110, 76],
  [238, 176, 190],
  [40, 92, 160],
  [204, 196, 184],
  [112, 78, 48],
].map(shade);

export function kindShade(kind: number): Shade {
  return KINDS[kind % KINDS.length] ?? WIN;
}
