import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** In format 1 the phones open their hands. In format 2 a value from outside seals the draw. */
export type Format = 1 | 2;

/** An absent value is an empty field. */
type HashField = string | number | bigint | null;

const utf8 = new TextEncoder();

export function byteLength(text: string): number {
  return utf8.encode(text).length;
}

function netstrings(fields: HashField[]): Uint8Array {
  const netstring = (field: HashField): string => `${byteLength(`${field ?? ""}`)}:${field ?? ""},`;
  return utf8.encode(fields.map(netstring).join(""));
}

/**
 * The protocol's one hash: SHA-256 over netstrings, the first of which names its purpose.
 * It cannot use `crypto.subtle`, which a plain-HTTP page on a LAN does not have.
 */
export function hash(format: Format, tag: string, fields: HashField[]): string {
  return bytesToHex(sha256(netstrings([`gunbai/${format}/${tag}`, ...fields])));
}

/** Format 2's hash of a ticket. What millions of tickets have in common is hashed once. */
export function ticketHash(tag: string, seed: string): (seat: number, ticket: number) => DataView {
  const start = sha256.create().update(netstrings([`gunbai/2/${tag}`, seed]));
  const [rest, digest] = [new Uint8Array(64), new Uint8Array(32)];
  const view = new DataView(digest.buffer);
  return (seat, ticket) => {
    const text = `${`${seat}`.length}:${seat},${`${ticket}`.length}:${ticket},`;
    for (let at = 0; at < text.length; at++) rest[at] = text.charCodeAt(at);
    start.clone().update(rest.subarray(0, text.length)).digestInto(digest);
    // The next call overwrites it.
    return view;
  };
}
