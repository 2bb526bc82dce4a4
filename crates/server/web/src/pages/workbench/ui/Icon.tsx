import type { VNode } from "preact";

const PATHS = {
  down: "M4 6l4 4 4-4",
  cross: "M4 4l8 8M12 4l-8 8",
  tick: "M3 8.5l3.5 3.5L13 4.5",
  link: "M6 10l4-4M7 4l1-1a3.5 3.5 0 015 5l-1 1M9 12l-1 1a3.5 3.5 0 01-5-5l1-1",
  copy: "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
  save: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  undo: "M5.5 3l-3 3 3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  stop: "M4 4h8v8H4z",
  bulb: "M6.5 14h3M6 11.5c0-2-2-2.5-2-5.5a4 4 0 018 0c0 3-2 3.5-2 5.5z",
  die: "M2.5 2.5h11v11h-11zM5.5 5.5h.1M8 8h.1M10.5 10.5h.1",
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
