import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

type HashField = string | number | bigint;

const utf8 = new TextEncoder();

export function byteLength(text: string): number {
  return utf8.encode(text).length;
}

/**
 * The protocol's one hash: SHA-256 over netstrings, the first of which names its purpose.
 * It cannot use `crypto.subtle`, which a plain-HTTP page on a LAN does not have.
 */
export function hash(tag: string, fields: HashField[]): string {
  const netstring = (field: HashField): string => `${byteLength(`${field}`)}:${field},`;
  const message = netstring(`gunbai/1/${tag}`) + fields.map(netstring).join("");
  return bytesToHex(sha256(utf8.encode(message)));
}
