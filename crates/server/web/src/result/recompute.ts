import type { Verdict } from "../protocol/verify";

/** Verifies on another thread: a hall's transcript takes an old phone many seconds. */
export function recompute(json: string): Promise<Verdict> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url));
  return new Promise<Verdict>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Verdict>) => resolve(data);
    worker.onerror = reject;
    worker.postMessage(json);
  }).finally(() => worker.terminate());
}
