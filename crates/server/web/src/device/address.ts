/** What a page's own address says. */

import type { Slot } from "./storage";

export function drawInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("d") || undefined;
}

export function pageOfDraw(page: "play" | "screen" | "verify", draw: string): string {
  return `${page}?d=${encodeURIComponent(draw)}`;
}

/** The secret that the link carries, or else the one that was kept. */
export function secret(name: string, slot: Slot<string>): string {
  return new URLSearchParams(location.hash.slice(1)).get(name) || (slot.get() ?? "");
}

/**
 * Moves a secret out of the address bar, which may be on a projector. Only for one that the server
 * has accepted, so that a mistyped link cannot replace a good one.
 */
export function keepSecret(accepted: string, slot: Slot<string>): void {
  slot.set(accepted);
  if (!slot.isFragile()) history.replaceState(null, "", location.pathname + location.search);
}
