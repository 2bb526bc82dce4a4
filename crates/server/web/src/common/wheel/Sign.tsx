/** Rock, paper and scissors, drawn. Emoji differ between phones, and some computers have none. */

import type { VNode } from "preact";

/** Each of hands 0, 1 and 2: the fingers behind the palm, and those that are folded over it. */
const FINGERS: [behind: string[], folded: string[]][] = [
  [[], ["M25-14V-1", "M9-21V-2", "M-8-23V-2", "M-25-19V-2", "M-29 12L-3 17"]],
  [["M20 6L35-21", "M8 2L17-36", "M-4 2L-3-41", "M-16 4L-23-34", "M-19 24L-39 4"], []],
  [
    ["M-5 0L6-41", "M-19 2L-29-38"],
    ["M24-3V8", "M9-6V7", "M-26 17L-3 19"],
  ],
];
const PALM = "M-27-2H27V18Q27 40 6 42H-6Q-27 40-27 18Z";
const FIST = "M-31-8H31V10Q31 34 6 35H-6Q-31 34-31 10Z";

/** SVG, within 50 of the origin. */
export function SignShape({ hand }: { hand: number }): VNode {
  const [behind = [], folded = []] = FINGERS[hand] ?? [];
  const palm = hand === 0 ? FIST : PALM;
  const finger = (path: string): VNode => (
    <g key={path}>
      <path d={path} stroke-width="19" />
      <path d={path} stroke-width="12" class="skin" />
    </g>
  );
  return (
    <g class="sign">
      <path d={palm} stroke-width="7" />
      {behind.map(finger)}
      <path d={palm} stroke-width="0" class="palm" />
      {folded.map(finger)}
    </g>
  );
}

export function Sign({ hand }: { hand: number }): VNode {
  return (
    <svg class="sign-icon" viewBox="-52 -52 104 104" aria-hidden="true">
      <SignShape hand={hand} />
    </svg>
  );
}
