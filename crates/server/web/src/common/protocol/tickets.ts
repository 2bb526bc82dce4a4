/** Format 2: from the value to the order in which prizes are given. */

import { hash, ticketHash } from "./hash";
import { ascending, scorer } from "./janken";
import type { Placing, Seat } from "./ranking";
import type { SealedTerms } from "./terms";

function bigEndian(digest: DataView): bigint {
  let number = 0n;
  for (let at = 0; at < 32; at += 8) number = (number << 64n) | digest.getBigUint64(at);
  return number;
}

/** In O(t log t) time and 16 bytes for each of t tickets. */
export function rankTickets(
  terms: SealedTerms,
  roster: string,
  value: string,
  seats: Seat[],
): Placing[] {
  const hands = BigInt(terms.hands);
  const seed = hash(2, "seed", [roster, value]);
  const [spin, lot] = [ticketHash("spin", seed), ticketHash("tie", seed)];

  const turned = new BigUint64Array(seats.reduce((sum, { tickets }) => sum + tickets, 0));
  let filled = 0;
  const held = seats.map(({ tickets, opening }, seat) => {
    const [own, thrown] = [turned.subarray(filled, filled + tickets), BigInt(opening?.hand ?? 0)];
    for (let at = 0; at < tickets; at++) own[at] = (thrown + bigEndian(spin(seat, at))) % hands;
    filled += tickets;
    return own;
  });
  const sorted = turned.slice().sort();
  let distinct = 0;
  for (const hand of sorted) if (sorted[distinct - 1] !== hand) sorted[distinct++] = hand;
  const scoreOf = scorer(hands, sorted.subarray(0, distinct));

  const firsts = held.map((own, seat) => {
    let first: { seat: number; hand: bigint; score: bigint; lot: bigint } | undefined;
    own.forEach((hand, ticket) => {
      const score = scoreOf(hand);
      if (first && score < first.score) return;
      const drawn = bigEndian(lot(seat, ticket));
      if (!first || score > first.score || drawn < first.lot)
        first = { seat, hand, score, lot: drawn };
    });
    // Every seat has a ticket.
    return first as NonNullable<typeof first>;
  });
  firsts.sort((a, b) => ascending(b.score, a.score) || ascending(a.lot, b.lot));
  let place = 0;
  return firsts.map(({ seat, hand, score }, index) => {
    if (firsts[index - 1]?.score !== score) place = index + 1;
    return { place, seat, hand: `${hand}`, score: `${score}` };
  });
}
