import { hash } from "./hash";

export interface Entry {
  name: string;
  commitment: string;
}

interface Proof {
  seat: number;
  seat_count: number;
  /** Sibling hashes, from the leaf upward. */
  proof: string[];
}

function leaf({ name, commitment }: Entry, seat: number): string {
  return hash("leaf", [seat, name, commitment]);
}

/** How many of `count` leaves are on the left: the largest power of two below it. */
function split(count: number): number {
  let left = 1;
  while (2 * left < count) left *= 2;
  return left;
}

function root(leaves: string[]): string {
  if (leaves.length <= 1) return leaves[0] ?? "";
  const left = split(leaves.length);
  return hash("node", [root(leaves.slice(0, left)), root(leaves.slice(left))]);
}

export function rosterHash(terms: string, entries: Entry[]): string {
  return hash("roster", [terms, entries.length, root(entries.map(leaf))]);
}

/** Whether `roster` holds `entry` at the seat that the proof claims. */
export function provesSeat(terms: string, entry: Entry, claim: Proof, roster: string): boolean {
  const { seat, seat_count: count } = claim;
  if (![seat, count].every(Number.isSafeInteger) || seat < 0 || seat >= count) return false;
  const siblings = [...claim.proof];
  const subtree = (index: number, size: number): string => {
    if (size === 1) return leaf(entry, seat);
    const left = split(size);
    const sibling = siblings.pop() ?? "";
    return index < left
      ? hash("node", [subtree(index, left), sibling])
      : hash("node", [sibling, subtree(index - left, size - left)]);
  };
  return hash("roster", [terms, count, subtree(seat, count)]) === roster && siblings.length === 0;
}
