/** Reads a chart's values out, under a pointer, a finger or the arrow keys. */

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { translated } from "../../../common/ui/language";

const NARROW = 480;
const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const words = translated({
  en: { keys: "Chart. The arrow keys read out its values." },
  ja: { keys: "グラフ。矢印キーで値を読み取れます。" },
});

export type Spot = [column: number, row: number];

export interface Reading {
  /** What to outline, in the chart's pixels. */
  box: { left: number; top: number; width: number; height: number };
  content: ComponentChildren;
}

interface Props {
  width: number;
  height: number;
  /** How many columns and rows there are. */
  size: Spot;
  spotAt: (x: number, y: number) => Spot;
  read: (spot: Spot) => Reading | undefined;
}

export function Probe({ width, height, size: [columns, rows], spotAt, read }: Props): VNode {
  const [spot, setSpot] = useState<Spot>();
  const reading = spot && spot[0] < columns && spot[1] < rows ? read(spot) : undefined;
  const point = ({ offsetX, offsetY }: PointerEvent): void => setSpot(spotAt(offsetX, offsetY));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") setSpot(undefined);
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const moved = (axis: 0 | 1, count: number): number =>
      spot
        ? Math.max(0, Math.min(count - 1, spot[axis] + arrow[axis] * (event.shiftKey ? 10 : 1)))
        : 0;
    setSpot([moved(0, columns), moved(1, rows)]);
  };
  return (
    <div
      class="probe"
      role="application"
      aria-label={words().keys}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerMove={point}
      onPointerDown={point}
      onBlur={() => setSpot(undefined)}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && setSpot(undefined)}
    >
      {reading && <div class="cursor" style={inPixels(reading.box)} />}
      <div
        class="tip"
        role="status"
        style={reading && inPixels(beside(reading.box, width, height))}
      >
        {reading?.content}
      </div>
    </div>
  );
}

function inPixels(lengths: Record<string, number>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}

/** On the side of the box that has more room. */
function beside(box: Reading["box"], width: number, height: number): Record<string, number> {
  const gap = 10;
  const isOnLeft = box.left + box.width / 2 < width / 2;
  // A phone has too little room beside the box, so there the tip starts from the far edge.
  const across: Record<string, number> =
    width < NARROW
      ? { [isOnLeft ? "right" : "left"]: 0 }
      : isOnLeft
        ? { left: box.left + box.width + gap }
        : { right: width - box.left + gap };
  return {
    ...across,
    ...(box.top < height / 2 ? { top: box.top } : { bottom: height - box.top - box.height }),
  };
}
