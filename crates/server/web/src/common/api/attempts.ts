/** Idempotency keys, by which the server tells a repeated request from a second one. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { Slot } from "../device/storage";
import { randomSalt } from "../protocol/random";
import type { Call } from "./request";

interface Attempt {
  /** The hash of the body, which may be a long list of names. */
  body: string;
  key: string;
}

/**
 * Sends `call` under a key that this tab keeps, even through a reload, until the call succeeds. So
 * the same request is a repeat after a lost reply, and a new one after a reply that came.
 */
export async function withKey<Reply>(
  call: Call,
  send: (call: Call) => Promise<Reply>,
): Promise<Reply> {
  const slot = new Slot<Attempt | null>(`attempt/${call.path}`, "sessionStorage");
  const body = bytesToHex(sha256(utf8ToBytes(JSON.stringify(call.body ?? null))));
  const unanswered = slot.get();
  const key = unanswered?.body === body ? unanswered.key : randomSalt();
  slot.set({ body, key });
  const reply = await send({ ...call, key });
  slot.set(null);
  return reply;
}
