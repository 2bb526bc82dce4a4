import { bytesToHex } from "@noble/hashes/utils.js";

/** 64 random hex digits. */
export function randomSalt(): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
}

/** Uniform to within 2^-193, for any bound up to 2^63. */
export function randomBelow(bound: bigint): bigint {
  return BigInt(`0x${randomSalt()}`) % bound;
}
