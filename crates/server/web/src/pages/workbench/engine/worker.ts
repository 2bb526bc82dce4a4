/** Runs the WebAssembly engine, one request at a time, off the page's thread. */

export interface Task {
  module: WebAssembly.Module;
  /** A `Request`, as JSON. */
  json: string;
}

export type Report =
  /** A `Message`, as JSON. */
  | { kind: "message"; json: string }
  | { kind: "done"; memoryBytes: number }
  | { kind: "trap"; reason: string };

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  reply(): void;
}

/** The most that `getRandomValues` fills at once. */
const RANDOM_BYTES = 65_536;

let engine: Exports;

function report(what: Report): void {
  postMessage(what);
}

/** An address beyond 2 GiB arrives as a negative number. */
function bytesAt(pointer: number, length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(engine.memory.buffer, pointer >>> 0, length >>> 0);
}

const gunbai = {
  now: () => performance.now(),
  random(pointer: number, length: number): void {
    for (let at = 0; at < length; at += RANDOM_BYTES)
      crypto.getRandomValues(bytesAt(pointer, length).subarray(at, at + RANDOM_BYTES));
  },
  send(pointer: number, length: number): void {
    report({ kind: "message", json: new TextDecoder().decode(bytesAt(pointer, length)) });
  },
};

addEventListener("message", async ({ data: { module, json } }: MessageEvent<Task>) => {
  try {
    engine ??= (await WebAssembly.instantiate(module, { gunbai })).exports as unknown as Exports;
    const request = new TextEncoder().encode(json);
    bytesAt(engine.reserve(request.length), request.length).set(request);
    engine.reply();
    report({ kind: "done", memoryBytes: engine.memory.buffer.byteLength });
  } catch (error) {
    report({ kind: "trap", reason: `${error}` });
  }
});
