/** A small drawing for each kind of visitor. Each is computed, so it shows the real thing. */

import type { ComponentChildren, VNode } from "preact";
import { colourAt } from "../../src/common/wheel/colour";

const SIDE = 128;

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}

function Emblem({ children }: { children: ComponentChildren }): VNode {
  return (
    <svg class="emblem" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
      {children}
    </svg>
  );
}

/** Janken with 13 hands, and a line from one of them to each of the six that it beats. */
export function WheelEmblem(): VNode {
  const hands = 13;
  const centre = (hand: number): [number, number] => {
    const angle = (2 * Math.PI * hand) / hands;
    return [SIDE / 2 + 53 * Math.sin(angle), SIDE / 2 - 53 * Math.cos(angle)];
  };
  return (
    <Emblem>
      {upTo((hands - 1) / 2).map((step) => (
        <path key={step} class="line" d={`M${centre(0)}L${centre(-1 - step)}`} />
      ))}
      {upTo(hands).map((hand) => {
        const [x, y] = centre(hand);
        return <circle key={hand} cx={x} cy={y} r="10" fill={colourAt(hand / hands)} />;
      })}
    </Emblem>
  );
}

/** Wythoff's game, whose losing positions follow the golden ratio. */
export function TableEmblem(): VNode {
  const size = 16;
  const cell = SIDE / size;
  const golden = (1 + Math.sqrt(5)) / 2;
  return (
    <Emblem>
      {upTo(size * size).map((at) => {
        const [a, b] = [at % size, Math.floor(at / size)];
        const isLost = Math.min(a, b) === Math.floor(Math.abs(a - b) * golden);
        return (
          <rect
            key={at}
            class={isLost ? "marked" : "blank"}
            x={a * cell}
            y={SIDE - (b + 1) * cell}
            width={cell - 1}
            height={cell - 1}
            rx="1.5"
          />
        );
      })}
    </Emblem>
  );
}

/** The best three of four dice. */
export function DiceEmblem(): VNode {
  const totals = upTo(6 ** 4).map((roll) => {
    const faces = upTo(4).map((die) => 1 + (Math.floor(roll / 6 ** die) % 6));
    return faces.reduce((sum, face) => sum + face) - Math.min(...faces);
  });
  const ways = upTo(16).map((at) => totals.filter((total) => total === at + 3).length);
  const most = Math.max(...ways);
  const step = SIDE / ways.length;
  return (
    <Emblem>
      {ways.map((count, at) => {
        const height = (SIDE * count) / most;
        return (
          <rect
            key={at}
            class={count === most ? "marked" : "bar"}
            x={at * step}
            y={SIDE - height}
            width={step - 1.5}
            height={height}
            rx="1.5"
          />
        );
      })}
    </Emblem>
  );
}
