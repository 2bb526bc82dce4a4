/** What a page's own address says. */

import type { Slot } from "./storage";

export function drawInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("d") || undefined;
}

export function pageOfDraw(page: "play" | "screen" | "verify", draw: string): string {
  return `${page}?d=${encodeURIComponent(draw)}`;
}

/** Moves a secret from the fragment into storage: the address bar may be on a projector. */
export function takeSecret(name: string, slot: Slot<string>): string | undefined {
  const secret = new URLSearchParams(location.hash.slice(1)).get(name);
  if (secret) {
    slot.set(secret);
    if (!slot.isFragile()) history.replaceState(null, "", location.pathname + location.search);
  }
  return slot.get();
}
