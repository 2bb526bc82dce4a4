import { useEffect } from "preact/hooks";

/** Keeps the screen on while the component is shown. Browsers allow that only over HTTPS. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    let isHeld = false;
    const request = (): void => {
      if (document.hidden || isHeld || !navigator.wakeLock) return;
      const onLost = (): undefined => {
        isHeld = false;
      };
      isHeld = true;
      lock = navigator.wakeLock.request("screen").then((held) => {
        held.addEventListener("release", onLost);
        return held;
      }, onLost);
    };
    request();
    // Hiding the page drops the lock, and Safari gives it only during a gesture.
    const occasions = ["visibilitychange", "click", "keydown"];
    for (const occasion of occasions) document.addEventListener(occasion, request);
    return () => {
      for (const occasion of occasions) document.removeEventListener(occasion, request);
      lock?.then((held) => held?.release());
    };
  }, []);
}
