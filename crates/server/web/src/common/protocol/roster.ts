import { type Format, hash } from "./hash";
import { formatOf, type Terms, termsHash } from "./terms";

export interface Entry {
  name: string;
  /** Always 1 in format 1. */
  tickets: number;
  /** Null for a listed seat. */
  commitment: string | null;
}

interface Proof {
  seat: number;
  seat_count: number;
  /** Sibling hashes, from the leaf upward. */
  proof: string[];
}

function leaf(format: Format, { name, tickets, commitment }: Entry, seat: number): string {
  return hash(format, "leaf", [seat, name, ...(format === 2 ? [tickets] : []), commitment]);
}

/** How many of `count` leaves are on the left: the largest power of two below it. */
function split(count: number): number {
  let left = 1;
  while (2 * left < count) left *= 2;
  return left;
}

function root(format: Format, leaves: string[]): string {
  if (leaves.length <= 1) return leaves[0] ?? "";
  const left = split(leaves.length);
  const halves = [leaves.slice(0, left), leaves.slice(left)].map((half) => root(format, half));
  return hash(format, "node", halves);
}

function bind(terms: Terms, count: number, top: string, round: number | null): string {
  const format = formatOf(terms);
  return hash(format, "roster", [termsHash(terms), count, top, ...(format === 2 ? [round] : [])]);
}

/** `round` is drand's, and otherwise null. */
export function rosterHash(terms: Terms, entries: Entry[], round: number | null): string {
  const format = formatOf(terms);
  const leaves = entries.map((entry, seat) => leaf(format, entry, seat));
  return bind(terms, entries.length, root(format, leaves), round);
}

/** Whether `roster` names `round`, and holds `entry` at the seat that the proof claims. */
export function provesSeat(
  terms: Terms,
  entry: Entry,
  claim: Proof & { roster: string },
  round: number | null,
): boolean {
  const [format, { seat, seat_count: count }] = [formatOf(terms), claim];
  if (![seat, count].every(Number.isSafeInteger) || seat < 0 || seat >= count) return false;
  const siblings = [...claim.proof];
  const subtree = (index: number, size: number): string => {
    if (size === 1) return leaf(format, entry, seat);
    const left = split(size);
    const sibling = siblings.pop() ?? "";
    return index < left
      ? hash(format, "node", [subtree(index, left), sibling])
      : hash(format, "node", [sibling, subtree(index - left, size - left)]);
  };
  return bind(terms, count, subtree(seat, count), round) === claim.roster && siblings.length === 0;
}
