import { useEffect } from "preact/hooks";

/** Keeps the screen on while the component is shown. Browsers allow that only over HTTPS. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // Hiding the page drops the lock, so it is taken again on every return.
    const request = (): void => {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    };
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      lock?.then((held) => held?.release());
    };
  }, []);
}
