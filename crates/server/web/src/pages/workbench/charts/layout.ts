/** What the charts share of their geometry. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export const FONT_PX = 12;

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text: string): number {
  if (!ruler) return text.length * FONT_PX;
  ruler.font = `${FONT_PX}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

export function clipped(text: string, width: number): string {
  const whole = textWidth(text);
  if (whole <= width) return text;
  const characters = [...text];
  return `${characters.slice(0, Math.max(1, (characters.length * width) / whole - 2)).join("")}…`;
}

/** The indices of as many labels as have `room` each, at a round step. */
export function spacedIndices(count: number, pitch: number, room: number): number[] {
  const least = Math.max(1, room / pitch);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.ceil(count / step) }, (_, at) => at * step);
}

/** The width of the element that is given the reference. It is 0 until that has been laid out. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
