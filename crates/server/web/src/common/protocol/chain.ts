/** A drand chain: its identity, and when its rounds are due. Times are seconds since 1970. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

export interface Chain {
  id: string;
  public_key: string;
  period: number;
  genesis_time: number;
  group_hash: string;
}

/** Whether `signature` is that of `round`. */
export type SignatureCheck = (chain: Chain, round: number, signature: string) => boolean;

const QUICKNET = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";

/** Big-endian hex of `bytes` bytes. */
export function bigEndian(number: number, bytes: number): string {
  return number.toString(16).padStart(2 * bytes, "0");
}

/** The hash by which drand names a chain. */
export function chainHash({ id, public_key, period, genesis_time, group_hash }: Chain): string {
  const fixed = bigEndian(period, 4) + bigEndian(genesis_time, 8) + public_key + group_hash;
  const name = new TextEncoder().encode(id === "default" ? "" : id);
  return bytesToHex(sha256.create().update(hexToBytes(fixed)).update(name).digest());
}

/** Anyone can make up another chain, and sign what they like. */
export function isQuicknet(chain: Chain): boolean {
  return chainHash(chain) === QUICKNET;
}

export function dueAt({ genesis_time, period }: Chain, round: number): number {
  return genesis_time + (round - 1) * period;
}

/** The first round that is due `delay` after `time`, or later. The sum may pass 2^53. */
export function firstRoundFrom(chain: Chain, time: number, delay: number): number {
  const since = BigInt(time) + BigInt(delay) - BigInt(chain.genesis_time);
  return since <= 0n ? 1 : Number((since - 1n) / BigInt(chain.period) + 2n);
}
