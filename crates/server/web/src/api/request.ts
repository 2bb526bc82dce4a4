/** Requests that outlast a venue's Wi-Fi and a phone's sleep. */

import type { Refusal } from "./wire";

export type RefusalCode = Refusal["error"];

/** The server's own no, which asking again will not change. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export interface Call {
  path: string;
  method?: "POST";
  secret?: string;
  body?: object;
  /** The reply may take any time to arrive, once it has begun. */
  isLarge?: boolean;
  /** Makes it a long poll, which the server holds for up to 25 seconds while this is current. */
  after?: string | number | undefined;
}

const PATIENCE_MS = { plain: 8_000, waiting: 32_000 } as const;
const RETRY_MS = { first: 250, longest: 2_000 } as const;
/** The statuses of the server's refusals. A 408 or 429 is a proxy's, and passes. */
const REFUSING: number[] = [400, 401, 404, 405, 409, 413];
/** One lost request is routine, and not worth alarming anyone. */
const QUIET_FAILURES = 1;

let onTrouble: (inTrouble: boolean) => void = () => {};

export function watchConnection(listener: (inTrouble: boolean) => void): void {
  onTrouble = listener;
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Sends once, and gives the reply's JSON as text. */
export async function send({ path, method, secret, body, after, isLarge }: Call): Promise<string> {
  const waits = after !== undefined;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), waits ? PATIENCE_MS.waiting : PATIENCE_MS.plain);
  // A connection that slept with the phone is often dead without saying so.
  const abortOnWaking = (): void => {
    if (waits && !document.hidden) abort.abort();
  };
  document.addEventListener("visibilitychange", abortOnWaking);
  try {
    const response = await fetch(`api/${path}${waits ? `?after=${after}` : ""}`, {
      method: method ?? "GET",
      headers: {
        ...(secret && { Authorization: `Bearer ${secret}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body ? JSON.stringify(body) : null,
      cache: "no-store",
      signal: abort.signal,
    });
    if (isLarge) clearTimeout(timer);
    return await readReply(response);
  } finally {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", abortOnWaking);
  }
}

async function readReply(response: Response): Promise<string> {
  // Anything but JSON comes from a proxy or a Wi-Fi login page, not from the server.
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  if (isJson && response.ok) return response.text();
  if (isJson && REFUSING.includes(response.status)) {
    const { error, message }: Refusal & { message: string } = await response.json();
    throw new Refused(error, message);
  }
  throw new Error(`HTTP ${response.status}`);
}

/** Sends until the server answers. Only for calls that are safe to repeat. */
export async function insist(call: Call): Promise<string> {
  let failures = 0;
  try {
    for (;;) {
      try {
        // A long poll would hide for 25 seconds that the connection is back.
        return await send(failures > 0 ? { ...call, after: undefined } : call);
      } catch (error) {
        if (error instanceof Refused) throw error;
      }
      if (++failures > QUIET_FAILURES) onTrouble(true);
      // The jitter keeps a whole hall from returning in the same instant.
      const pause = Math.min(RETRY_MS.first * 2 ** (failures - 1), RETRY_MS.longest);
      await sleep(pause * (0.5 + Math.random()));
    }
  } finally {
    if (failures > QUIET_FAILURES) onTrouble(false);
  }
}
