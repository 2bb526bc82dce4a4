/** The players and seats of this device. Another tab may change them at any time. */

import { useEffect, useReducer } from "preact/hooks";
import { type Player, type SavedSeat, savedPlayers, savedSeats } from "../../shared/device/storage";
import { randomSalt } from "../../shared/protocol/random";
import { committer, type Terms } from "../../shared/protocol/terms";

/** Stores a throw before anything is sent. A throw that another tab made meanwhile stands. */
export function takeSeat(
  terms: Terms,
  known: SavedSeat[],
  player: Player & { tickets: number },
  hand: bigint,
): boolean {
  const seats = savedSeats(terms.id).get() ?? [];
  if (seats.length > known.length) return false;
  const opening = { hand: `${hand}`, salt: randomSalt() };
  // From the terms that were shown; the server's word for their hash is never taken.
  const committed = committer(terms)(player.name, opening);
  savedSeats(terms.id).set([...seats, { ...player, terms, opening, commitment: committed }]);
  return true;
}

/** Only for a seat that the server refused or removed. */
export function forgetSeat({ terms, commitment }: SavedSeat): void {
  const slot = savedSeats(terms.id);
  slot.set((slot.get() ?? []).filter((seat) => seat.commitment !== commitment));
}

/** The series' players with `player` added, or renamed if the pass is known. */
export function withPlayer(series: string, { name, pass }: Player): Player[] {
  const players = savedPlayers(series).get() ?? [];
  if (!players.some((known) => known.pass === pass)) return [...players, { name, pass }];
  return players.map((known) => (known.pass === pass && name ? { name, pass } : known));
}

export function withoutSeats(players: Player[], seats: SavedSeat[]): Player[] {
  return players.filter(({ pass }) => !seats.some((seat) => seat.pass === pass));
}

export function forgetName(series: string, pass: string): void {
  const slot = savedPlayers(series);
  slot.set(
    (slot.get() ?? []).map((player) => (player.pass === pass ? { name: "", pass } : player)),
  );
}

export function forgetPlayer(series: string, pass: string): void {
  const slot = savedPlayers(series);
  slot.set((slot.get() ?? []).filter((player) => player.pass !== pass));
}

/** Draws the component again when another tab writes to storage, or when the result is called. */
export function useStorage(): () => void {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const onChange = (): void => refresh();
    addEventListener("storage", onChange);
    return () => removeEventListener("storage", onChange);
  }, []);
  return refresh;
}
