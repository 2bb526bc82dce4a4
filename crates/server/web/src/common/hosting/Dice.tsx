import type { VNode } from "preact";
import "./dice.css";

/** Each face's pips, on a grid of three by three. */
const PIPS: number[][] = [
  [],
  [4],
  [2, 6],
  [2, 4, 6],
  [0, 2, 6, 8],
  [0, 2, 4, 6, 8],
  [0, 2, 3, 5, 6, 8],
];

/** A picture only: whatever holds it gives its number. Face 0 is a die yet to be rolled. */
export function Die({ face }: { face: number }): VNode {
  return (
    <svg class={`die face-${face}`} viewBox="0 0 100 100" aria-hidden="true">
      <rect x="2" y="2" width="96" height="96" rx="18" />
      {PIPS[face]?.map((pip) => (
        <circle
          key={pip}
          cx={26 + 24 * (pip % 3)}
          cy={26 + 24 * Math.floor(pip / 3)}
          r={face === 1 ? 17 : 9}
        />
      ))}
    </svg>
  );
}

export function DiceRow({ dice }: { dice: string }): VNode {
  return (
    <p class="dice-row" role="img" aria-label={[...dice].join(" ")}>
      {[...dice].map((face, at) => (
        <Die key={at} face={Number(face)} />
      ))}
    </p>
  );
}
