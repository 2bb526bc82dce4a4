/** How each engine takes what no real one does on demand: broken streams, traps and late answers. */

import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { NativeEngine } from "../src/pages/workbench/engine/native";
import { WasmEngine } from "../src/pages/workbench/engine/wasm";

const LIBRARY = { kind: "library" };

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe("over HTTP", () => {
  function ask(text, onInterim = () => {}) {
    const bytes = [...new TextEncoder().encode(text)].map((byte) => Uint8Array.of(byte));
    vi.stubGlobal("fetch", async () => new Response(ReadableStream.from(bytes)));
    return new NativeEngine("key").request(LIBRARY, onInterim, new AbortController().signal);
  }

  test("messages may be cut anywhere, even within a character", async () => {
    const onInterim = vi.fn();
    const final = await ask(
      '{"kind":"progress","positions":1}\n{"kind":"failure","message":"山"}\n',
      onInterim,
    );
    expect(onInterim.mock.calls).toEqual([[{ kind: "progress", positions: 1 }]]);
    expect(final.message).toBe("山");
  });

  test("a stream that ends early means that the server is gone", async () => {
    await expect(ask('{"kind":"progress","positions":1}\n{"kind":"re')).rejects.toThrow("server");
  });
});

describe("in a worker", () => {
  let workers: FakeWorker[];
  let engine: WasmEngine;

  class FakeWorker {
    postMessage = vi.fn();
    terminate = vi.fn();
    constructor() {
      workers.push(this);
    }
    finish(memoryBytes = 0) {
      this.onmessage({ data: { kind: "message", json: JSON.stringify(LIBRARY) } });
      this.onmessage({ data: { kind: "done", memoryBytes } });
    }
  }

  beforeEach(() => {
    vi.useFakeTimers();
    workers = [];
    vi.stubGlobal("Worker", FakeWorker);
    vi.stubGlobal("fetch", async () => ({ arrayBuffer: async () => {} }));
    vi.spyOn(WebAssembly, "compile").mockResolvedValue({});
    engine = new WasmEngine("gunbai.wasm");
  });

  async function ask() {
    const controller = new AbortController();
    const result = engine.request(LIBRARY, () => {}, controller.signal).catch(({ name }) => name);
    await vi.advanceTimersByTimeAsync(0);
    return { result, abort: () => controller.abort() };
  }

  test("a quick stale request finishes, so that the worker keeps what it has solved", async () => {
    const stale = await ask();
    stale.abort();
    const next = await ask();
    workers[0].finish();
    await vi.runAllTimersAsync();
    workers[0].finish();
    expect([await stale.result, await next.result]).toEqual(["AbortError", LIBRARY]);
    expect(workers[0].terminate).not.toHaveBeenCalled();
  });

  const endings = {
    "an endless request": [({ abort }) => abort(), "AbortError"],
    "a trap": [
      () => workers[0].onmessage({ data: { kind: "trap", reason: "unreachable" } }),
      expect.objectContaining({ kind: "failure", is_too_large: true }),
    ],
    "a large memory": [() => workers[0].finish(2 ** 31), LIBRARY],
  };
  test.each(Object.entries(endings))("%s costs only its worker", async (_, [end, result]) => {
    const first = await ask();
    end(first);
    await vi.runAllTimersAsync();
    expect(await first.result).toEqual(result);
    expect(workers[0].terminate).toHaveBeenCalledOnce();
    const second = await ask();
    workers[1].finish();
    expect(await second.result).toEqual(LIBRARY);
    expect(WebAssembly.compile).toHaveBeenCalledOnce();
  });
});
