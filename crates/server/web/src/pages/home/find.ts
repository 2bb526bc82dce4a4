import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { Refused, sleep } from "../../common/api/request";
import { findDraw } from "../../common/api/routes";

/** Between these the page gets a turn. */
const TRIES_AT_ONCE = 2048;

/** The id of the draw with this code. While someone is guessing codes, asking takes work. */
export async function drawWithCode(code: string, work?: number): Promise<string> {
  try {
    return (await findDraw(code, work)).id;
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.error === "work_needed")) throw error;
    const { challenge, bits } = error.refusal;
    return drawWithCode(code, await proveWork(`${challenge}:${code}:`, bits));
  }
}

async function proveWork(prefix: string, bits: number): Promise<number> {
  for (let work = 0; ; work++) {
    const hash = sha256(utf8ToBytes(prefix + work));
    if (Math.clz32(new DataView(hash.buffer).getUint32(0)) >= bits) return work;
    if (work % TRIES_AT_ONCE === 0) await sleep(0);
  }
}
