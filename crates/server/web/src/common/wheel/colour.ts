type Rgb = [red: number, green: number, blue: number];

/** Twelve hues round the circle, from red. */
const HUES: Rgb[] = [
  [226, 72, 56],
  [240, 122, 50],
  [246, 170, 44],
  [238, 210, 66],
  [168, 200, 62],
  [74, 176, 98],
  [36, 172, 160],
  [56, 172, 218],
  [82, 138, 226],
  [134, 118, 222],
  [178, 102, 206],
  [224, 90, 152],
];

/** The nearest of the twelve hues. */
export function hueAt(turn: number): number {
  return Math.round(turn * HUES.length) % HUES.length;
}

export function colourAt(turn: number): string {
  const position = turn * HUES.length;
  const hue = (offset: number): Rgb => HUES[(Math.floor(position) + offset) % HUES.length] as Rgb;
  const mix = (channel: 0 | 1 | 2): number =>
    Math.round(hue(0)[channel] + (hue(1)[channel] - hue(0)[channel]) * (position % 1));
  return `rgb(${mix(0)},${mix(1)},${mix(2)})`;
}
