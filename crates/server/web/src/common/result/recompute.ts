import type { Verdict } from "../protocol/verify";

/** Verifies on another thread: a hall's transcript takes an old phone many seconds. */
export function recompute(json: string): Promise<Verdict> {
  // Only drand needs the curve's code. JSON can spell that word only as itself or with an escape.
  const worker = /drand|\\u/.test(json)
    ? new Worker(new URL("./drand-worker.ts", import.meta.url))
    : new Worker(new URL("./worker.ts", import.meta.url));
  return new Promise<Verdict>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Verdict>) => resolve(data);
    worker.onerror = reject;
    worker.postMessage(json);
  }).finally(() => worker.terminate());
}
