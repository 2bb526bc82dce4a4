/** The engine of the static site: a WebAssembly module in a worker, which is ended to stop it. */

import type { Message, Request } from "../protocol";
import { type Engine, type Final, failure, type Interim, isInterim, Outage } from "./engine";
import type { Report, Task } from "./worker";

/**
 * A stale request may run this long from its start. A new worker forgets all that was solved, so
 * without this a quick second click in a large game would have it solved again.
 */
const GRACE_MS = 150;
/** A module's memory never shrinks, and a phone closes a tab that keeps much more than this. */
const LARGE_MEMORY_BYTES = 768 << 20;

export class WasmEngine implements Engine {
  private module?: Promise<WebAssembly.Module>;
  private worker?: Worker;
  /** Settles when the worker is free for the next request. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly url: string) {}

  request(
    request: Request,
    onInterim: (message: Interim) => void,
    signal: AbortSignal,
  ): Promise<Final> {
    const result = this.queue.then(async () => {
      const module = await this.compiled();
      signal.throwIfAborted();
      const final = await this.run({ module, json: JSON.stringify(request) }, onInterim, signal);
      signal.throwIfAborted();
      return final;
    });
    this.queue = result.catch(() => {});
    return result;
  }

  private compiled(): Promise<WebAssembly.Module> {
    // Compiling as it streams would need a content type that not every host sends.
    this.module ??= fetch(this.url)
      .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
      .catch(() => {
        this.module = undefined;
        throw new Outage("download");
      });
    return this.module;
  }

  private run(
    task: Task,
    onInterim: (message: Interim) => void,
    signal: AbortSignal,
  ): Promise<Final> {
    this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const { worker } = this;
    const started = performance.now();
    let final: Final | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    return new Promise<Final>((resolve, reject) => {
      const stop = (): void => {
        timer = setTimeout(
          () => {
            this.discardWorker();
            reject(signal.reason);
          },
          started + GRACE_MS - performance.now(),
        );
      };
      signal.addEventListener("abort", stop);
      worker.onerror = () => {
        this.discardWorker();
        signal.removeEventListener("abort", stop);
        reject(new Outage("download"));
      };
      worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
        if (report.kind === "message") {
          const message: Message = JSON.parse(report.json);
          if (!isInterim(message)) final = message;
          else if (!signal.aborted) onInterim(message);
          return;
        }
        signal.removeEventListener("abort", stop);
        const isTrap = report.kind === "trap";
        if (isTrap || report.memoryBytes > LARGE_MEMORY_BYTES) this.discardWorker();
        const reason = `the engine stopped${isTrap ? ` (${report.reason})` : ""}`;
        resolve(final ?? failure(reason, { is_too_large: true, limit: "memory" }));
      };
      worker.postMessage(task);
    }).finally(() => clearTimeout(timer));
  }

  private discardWorker(): void {
    if (!this.worker) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = undefined;
  }
}
