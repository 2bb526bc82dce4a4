/** A finished draw, and in format 1, from the openings to the order in which prizes are given. */

import { hash } from "./hash";
import { ascending, rank } from "./janken";
import type { Entry } from "./roster";
import type { OpenedTerms, Opening, Terms } from "./terms";

export interface Seat extends Entry {
  opening: Opening | null;
}

export interface Placing {
  place: number;
  seat: number;
  /** The hand that counted; null, like the score, for a classic seat that did not open. */
  hand: string | null;
  score: string | null;
}

/** A finished draw that agrees with itself. */
export interface Transcript {
  terms: Terms;
  seats: Seat[];
  roster: string;
  ranking: Placing[];
  /** Always 0 in format 2. */
  unopened: number;
  beacon_round: number | null;
  /** Null in format 1. */
  value: string | null;
}

export function rankSeats(terms: OpenedTerms, roster: string, seats: Seat[]): Placing[] {
  const hands = BigInt(terms.hands);
  const openings = seats.flatMap(({ opening }) => [opening?.hand ?? "", opening?.salt ?? ""]);
  const seed = hash(1, "seed", [roster, ...openings]);

  const playing: number[] = [];
  const throws: bigint[] = [];
  const absent: number[] = [];
  seats.forEach(({ opening }, seat) => {
    if (terms.mode === "classic" && opening === null) {
      absent.push(seat);
      return;
    }
    const turn = terms.mode === "spin" ? BigInt(`0x${hash(1, "spin", [seed, seat])}`) : 0n;
    playing.push(seat);
    throws.push((BigInt(opening?.hand ?? 0) + turn) % hands);
  });

  const placings: Placing[] = [
    ...rank(hands, throws).map(({ player, place, score }) => ({
      place,
      seat: playing[player] as number,
      hand: `${throws[player]}`,
      score: `${score}`,
    })),
    ...absent.map((seat) => ({ place: playing.length + 1, seat, hand: null, score: null })),
  ];
  const lots: string[] = new Array(seats.length);
  const lot = (seat: number): string => {
    lots[seat] ??= hash(1, "tie", [seed, seat]);
    return lots[seat];
  };
  return placings.sort((a, b) => a.place - b.place || ascending(lot(a.seat), lot(b.seat)));
}
