/** The engine of `gunbai workbench`, over HTTP. */

import type { Message, Request } from "../protocol";
import { type Engine, type Final, failure, type Interim, isInterim, Outage } from "./engine";

const RETRY_MS = 2000;

/** The game that was named on the command line. A built-in one has no path. */
export interface NamedGame {
  path: string | null;
  text: string;
}

export class NativeEngine implements Engine {
  constructor(private readonly key: string) {}

  async request(
    request: Request,
    onInterim: (message: Interim) => void,
    signal: AbortSignal,
  ): Promise<Final> {
    const body = JSON.stringify(request);
    const response = await this.fetch("api/ask", { method: "POST", body, signal });
    if (!response.ok) return failure((await response.text()) || response.statusText);
    let final: Final | undefined;
    // The stream is read to its end, so that its connection can be used again.
    for await (const line of linesOf(response)) {
      const message: Message = JSON.parse(line);
      if (isInterim(message)) onInterim(message);
      else final = message;
    }
    signal.throwIfAborted();
    if (!final) throw new Outage("server");
    return final;
  }

  /** Gives the named game, and calls `onSave` each time that its file is saved from then on. */
  async watch(onSave: (game: NamedGame) => void): Promise<NamedGame | undefined> {
    const { version, path, text } = await this.file("");
    if (path !== null) this.follow(version, onSave);
    return text === null ? undefined : { path, text };
  }

  private async follow(seen: number, onSave: (game: NamedGame) => void): Promise<void> {
    // A browser opens six connections to one server, so hidden tabs must not hold one each.
    for (let after = seen; ; await untilVisible()) {
      try {
        const { version, path, text } = await this.file(`?after=${after}`);
        if (version !== after && text !== null) onSave({ path, text });
        after = version;
      } catch (error) {
        if (error instanceof Outage && error.reason === "key") return;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  private async file(
    query: string,
  ): Promise<{ version: number; path: string | null; text: string | null }> {
    const response = await this.fetch(`api/file${query}`, {});
    if (!response.ok) throw new Outage("server");
    return response.json();
  }

  private async fetch(url: string, init: RequestInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.key}`, "Content-Type": "application/json" };
    const response = await fetch(url, { ...init, headers }).catch(() => {
      init.signal?.throwIfAborted();
      throw new Outage("server");
    });
    if (response.status === 401) throw new Outage("key");
    return response;
  }
}

/** The whole lines that arrive before the stream ends or breaks. */
async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) return;
    const [first = "", ...others] = chunk.value.split("\n");
    const lines = [partial + first, ...others];
    partial = lines.pop() ?? "";
    yield* lines.filter((line) => line !== "");
  }
}

async function untilVisible(): Promise<void> {
  while (document.hidden)
    await new Promise((resolve) =>
      document.addEventListener("visibilitychange", resolve, { once: true }),
    );
}
