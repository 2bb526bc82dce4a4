import type { VNode } from "preact";
import { clipped, textWidth } from "./layout";

const LINE = 20;
/** More would leave no room for the chart. Hovering still names each. */
const MOST_KEYS = 24;

export interface Key {
  name: string;
  colour: string;
  /** The dashes of a line. Without this the key is a square. */
  dashes?: string;
}

/** It is drawn within the chart, so that a saved picture has it too. */
export function legend(keys: Key[], width: number): { height: number; drawing: VNode } {
  let [x, y] = [0, 0];
  const entries = keys.slice(0, MOST_KEYS).map(({ name, colour, dashes }, at) => {
    const text = clipped(name, width - 30);
    const indent = dashes === undefined ? 17 : 24;
    if (x > 0 && x + indent + textWidth(text) > width) [x, y] = [0, y + LINE];
    const entry = (
      <g key={at} transform={`translate(${x} ${y + LINE / 2})`}>
        {dashes === undefined ? (
          <rect y={-6} width={12} height={12} rx={2} style={{ fill: colour }} />
        ) : (
          <path d="M0 0h18" stroke-width={3} stroke-dasharray={dashes} style={{ stroke: colour }} />
        )}
        <text class="strong" x={indent} dy="0.35em">
          {text}
        </text>
      </g>
    );
    x += indent + textWidth(text) + 16;
    return entry;
  });
  return { height: keys.length > 0 ? y + LINE + 4 : 0, drawing: <g>{entries}</g> };
}
