/** What the page needs of an engine, wherever that runs. */

import type { Failure, Message, Request } from "../protocol";

export type Interim = Extract<Message, { kind: "progress" | "early" }>;
export type Final = Exclude<Message, Interim>;

export interface Engine {
  /** Rejects with an `Outage`, or with the signal's reason once that is aborted. */
  request(
    request: Request,
    onInterim: (message: Interim) => void,
    signal: AbortSignal,
  ): Promise<Final>;
}

/** The engine can answer nothing at all, whatever the question is. */
export class Outage extends Error {
  constructor(readonly reason: "key" | "server" | "download") {
    super(reason);
  }
}

export function isInterim(message: Message): message is Interim {
  return message.kind === "progress" || message.kind === "early";
}

/** For a request that the engine did not get to answer itself. */
export function failure(message: string, more: Partial<Failure> = {}): Final {
  const plain = {
    hints: [],
    place: null,
    play: [],
    is_too_large: false,
    is_unguarded: false,
    limit: null,
    recipe: null,
  };
  return { kind: "failure", message, ...plain, ...more };
}
