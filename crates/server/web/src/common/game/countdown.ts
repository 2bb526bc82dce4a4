/** The moment at which every page shows the hands. */

import { useEffect, useState } from "preact/hooks";

export const BEAT_MS = 600;

const ends = new Map<string, number>();

/**
 * On this device's clock, given what the server has just said is left of a round's countdown. Each
 * reply is late by its journey, so the earliest end is the truest.
 */
export function countdownEnd(round: string, msLeft: number): number {
  // A page that comes after the end has missed the shout too.
  const told = msLeft > 0 || ends.has(round) ? Date.now() + msLeft : 0;
  const end = Math.min(ends.get(round) ?? told, told);
  ends.set(round, end);
  return end;
}

/** How many whole or broken steps are left until `end`. It redraws at each, and once more after the end. */
export function useStepsLeft(end: number, stepMs: number): number {
  const left = end - Date.now();
  const steps = Math.ceil(left / stepMs);
  const [, redraw] = useState({});
  useEffect(() => {
    const next = end - (steps - 1) * stepMs - Date.now();
    const timer = steps >= 0 ? setTimeout(() => redraw({}), Math.max(1, next)) : undefined;
    return () => clearTimeout(timer);
  });
  return steps;
}

export function useIsCounting(end: number): boolean {
  return useStepsLeft(end, BEAT_MS) > 0;
}
