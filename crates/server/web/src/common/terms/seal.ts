/** What seals a draw, as the host chooses it and as the server takes it. */

import type { DrawView, NewRound } from "../api/wire";
import { isSealed, type Mode } from "../protocol/terms";
import { readCount } from "../ui/count";

/** `janken` is format 1. With `page`, the host's page stands in for dice. */
export type SealKind = "dice" | "drand" | "janken" | "page";

/** Counts are as typed. */
export interface Seal {
  kind: SealKind;
  dice: string;
  delay: number;
  /** In the host's own time zone, as a `datetime-local` field holds it; undefined if not timed. */
  closes: string | undefined;
  /** A timed draw's delay leaves the host time to post the fingerprint. */
  timedDelay: number;
  mode: Mode;
  openingSeconds: string;
}

export const DEFAULT_SEAL: Seal = {
  kind: "dice",
  dice: "10",
  delay: 10,
  closes: undefined,
  timedDelay: 600,
  mode: "classic",
  openingSeconds: "15",
};

/** As `draw` has it, but not timed. */
export function sealOf(draw: DrawView): Seal {
  if (!isSealed(draw)) {
    return {
      ...DEFAULT_SEAL,
      kind: "janken",
      mode: draw.mode,
      openingSeconds: `${draw.opening_seconds}`,
    };
  }
  const { source, closes_at } = draw;
  if (source.kind === "dice") {
    const isByPage = "page_rolls" in draw && draw.page_rolls;
    return { ...DEFAULT_SEAL, kind: isByPage ? "page" : "dice", dice: `${source.count}` };
  }
  return {
    ...DEFAULT_SEAL,
    kind: "drand",
    [closes_at ? "timedDelay" : "delay"]: source.delay_seconds,
  };
}

/** Seconds since 1970; NaN while the field is empty. */
export function closingSeconds(closes: string): number {
  return Math.floor(new Date(closes).getTime() / 1000);
}

export function sealRequest(seal: Seal): NewRound {
  const { kind, closes } = seal;
  if (kind === "janken")
    return { source: { kind }, mode: seal.mode, opening_seconds: readCount(seal.openingSeconds) };
  if (kind !== "drand") {
    return { source: { kind: "dice", count: readCount(seal.dice) }, page_rolls: kind === "page" };
  }
  if (closes === undefined) return { source: { kind, delay_seconds: seal.delay } };
  return { source: { kind, delay_seconds: seal.timedDelay }, closes_at: closingSeconds(closes) };
}
