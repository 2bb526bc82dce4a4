import { useLayoutEffect } from "preact/hooks";

/** The second tap of a double tap comes within this. */
const DOUBLE_TAP_MS = 450;

let lastTap: { x: number; y: number; at: number } | undefined;
addEventListener(
  "pointerup",
  ({ clientX, clientY }) => {
    lastTap = { x: clientX, y: clientY, at: Date.now() };
  },
  true,
);

/**
 * Starts each new `screen` at its top. If a tap brought it, that spot is covered for a moment, so
 * that a double tap cannot press whatever has come to lie there.
 */
export function useScreen(screen: string): void {
  useLayoutEffect(() => {
    scrollTo(0, 0);
    const left = DOUBLE_TAP_MS - (Date.now() - (lastTap?.at ?? 0));
    if (!lastTap || left <= 0) return;
    const shield = document.createElement("div");
    shield.className = "shield";
    Object.assign(shield.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px` });
    document.documentElement.append(shield);
    setTimeout(() => shield.remove(), left);
  }, [screen]);
}
