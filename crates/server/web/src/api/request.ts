/** Requests that outlast a venue's Wi-Fi and a phone's sleep. */

import type { Refusal } from "./wire";

export type RefusalCode = Refusal["error"];

/** The server's own no. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal & { message: string }) {
    super(refusal.message);
  }
}

export function isRefusal(error: unknown, ...codes: RefusalCode[]): boolean {
  return error instanceof Refused && codes.includes(error.refusal.error);
}

export interface Call {
  path: string;
  method?: "POST" | "DELETE";
  query?: Record<string, string | number | undefined>;
  secret?: string;
  body?: object;
  /** Makes it a long poll, which the server holds while this is current. */
  after?: string | number | undefined;
  /** For how many seconds the server is to hold it. */
  wait?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Why calls keep failing. */
export type Trouble = "unreachable" | "storage";

const LONGEST_WAIT = 25;
/**
 * For a reply; for a long poll's reply once it is due; and for the first retry, which the browser
 * may send down another connection that died with the first.
 */
const PATIENCE_MS = { plain: 8_000, overdue: 3_000, retry: 1_500 } as const;
const RETRY_MS = { first: 250, longest: 2_000 } as const;
/** The statuses of the server's refusals. A 429 is a proxy's, and a 408 is worth another try. */
const REFUSING: number[] = [400, 401, 403, 404, 405, 409, 413, 428, 503];
/** One lost request is routine, and not worth alarming anyone. */
const QUIET_FAILURES = 1;

const troubles = new Map<Call, Trouble>();
let onTrouble: (trouble: Trouble | undefined) => void = () => {};

export function watchConnection(listener: (trouble: Trouble | undefined) => void): void {
  onTrouble = listener;
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Sends once, and gives the reply's JSON as text. */
export async function send(call: Call, patience: number = PATIENCE_MS.plain): Promise<string> {
  const { method, secret, body, after, wait = LONGEST_WAIT, signal } = call;
  const waits = after !== undefined;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let timer = setTimeout(abort, waits ? 1000 * wait + PATIENCE_MS.overdue : patience);
  // A large reply may take any time, as long as it keeps coming.
  const onProgress = (): void => {
    clearTimeout(timer);
    timer = setTimeout(abort, PATIENCE_MS.plain);
  };
  // A connection that slept with the phone, or was on another network, is dead without saying so.
  const abortOnWaking = (): void => {
    if (waits && !document.hidden) abort();
  };
  document.addEventListener("visibilitychange", abortOnWaking);
  addEventListener("online", abortOnWaking);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(address(call), {
      method: method ?? "GET",
      headers: {
        ...(secret && { Authorization: `Bearer ${secret}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body ? JSON.stringify(body) : null,
      cache: "no-store",
      signal: controller.signal,
    });
    return readReply(response, await readText(response, onProgress));
  } finally {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", abortOnWaking);
    removeEventListener("online", abortOnWaking);
    signal?.removeEventListener("abort", abort);
  }
}

function address({ path, query, after, wait }: Call): string {
  const given = Object.entries({ ...query, after, wait }).filter(([, v]) => v !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return `api/${path}${given.length > 0 ? `?${search}` : ""}`;
}

async function readText(response: Response, onProgress: () => void): Promise<string> {
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  for (let text = ""; ; ) {
    onProgress();
    const chunk = await reader?.read();
    if (!chunk?.value) return text;
    text += decoder.decode(chunk.value, { stream: true });
  }
}

function readReply(response: Response, text: string): string {
  // Anything but JSON comes from a proxy or a Wi-Fi login page, not from the server.
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  if (isJson && response.ok) return text;
  if (isJson && REFUSING.includes(response.status)) {
    const refusal = JSON.parse(text);
    if (response.status !== 503 || refusal.error === "storage") throw new Refused(refusal);
  }
  throw new Error(`HTTP ${response.status}`);
}

/** Sends until the server answers, or the signal aborts. Only for calls that are safe to repeat. */
export async function insist(call: Call): Promise<string> {
  try {
    for (let failures = 0; !call.signal?.aborted; failures++) {
      try {
        if (failures === 0) return await send(call);
        const patience = Math.min(PATIENCE_MS.retry * failures, PATIENCE_MS.plain);
        // A long poll would hide that the connection is back.
        return await send({ ...call, after: undefined }, patience);
      } catch (error) {
        const isStorage = isRefusal(error, "storage");
        if (call.signal?.aborted || (error instanceof Refused && !isStorage)) throw error;
        if (failures >= QUIET_FAILURES) setTrouble(call, isStorage ? "storage" : "unreachable");
      }
      // The jitter keeps a whole hall from returning in the same instant.
      const pause = Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest);
      await sleep(pause * (0.5 + Math.random()));
    }
    throw new DOMException("No longer wanted", "AbortError");
  } finally {
    if (troubles.has(call)) setTrouble(call, undefined);
  }
}

function setTrouble(call: Call, trouble: Trouble | undefined): void {
  if (trouble) troubles.set(call, trouble);
  else troubles.delete(call);
  onTrouble([...troubles.values()][0]);
}

export async function ask<Reply>(call: Call): Promise<Reply> {
  return JSON.parse(await insist(call));
}

export function drawPath(id: string, rest = ""): string {
  return `draws/${encodeURIComponent(id)}${rest}`;
}
