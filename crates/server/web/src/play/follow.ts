/** A phone's side of the protocol, from its throw to its result. Any step can be resumed. */

import { Refused } from "../api/request";
import * as api from "../api/routes";
import type { Phase, SeatProof, SeatResult } from "../api/wire";
import { acceptRoster, type SavedSeat, savedSeat } from "../device/storage";
import { randomSalt } from "../protocol/random";
import { provesSeat } from "../protocol/roster";
import { commitment, type Terms, termsHash } from "../protocol/terms";

export type Progress =
  | { step: "joining" }
  | { step: "waiting" }
  | { step: "opening" }
  | { step: "done"; result: SeatProof & SeatResult; uncounted: boolean }
  | { step: "void"; uncounted: boolean }
  | { step: "falseRoster" }
  | { step: "failed"; error: unknown };

/** Stores a throw before anything is sent. A throw made earlier, in another tab, stands. */
export function takeSeat(terms: Terms, name: string, hand: bigint): SavedSeat {
  const slot = savedSeat(terms.id);
  const opening = { hand: `${hand}`, salt: randomSalt() };
  const seat = slot.get() ?? { terms, name, opening, openingSent: false };
  slot.set(seat);
  return seat;
}

/** Reports each step on the way, and resolves to the last. */
export function follow(seat: SavedSeat, report: (step: Progress) => void): Promise<Progress> {
  return play(seat, report).catch((error: unknown): Progress => {
    // A seat that was proved to be in the roster cannot honestly be refused.
    const wasInRoster = savedSeat(seat.terms.id).get()?.openingSent;
    return wasInRoster && error instanceof Refused
      ? { step: "falseRoster" }
      : { step: "failed", error };
  });
}

async function play(seat: SavedSeat, report: (step: Progress) => void): Promise<Progress> {
  const { id } = seat.terms;
  // Computed here from the terms that were shown; the server's word for it is never taken.
  const terms = termsHash(seat.terms);
  const entry = { name: seat.name, commitment: commitment(terms, seat.name, seat.opening) };
  const wasSent = (): boolean => savedSeat(id).get()?.openingSent ?? false;

  const joined = await api.join(id, entry);
  if (joined.phase === "open") report({ step: "waiting" });
  let phase: Phase = "open";
  for (;;) {
    const view = await api.getSeat(id, entry.commitment, phase);
    const isNews = view.phase !== phase;
    phase = view.phase;
    if (view.phase === "open") continue;

    // Once its hand is known, a roster made afterwards could hold throws made to beat it.
    const holdsSeat = provesSeat(terms, entry, view, view.roster);
    const shown = { hash: view.roster, beforeResult: view.phase === "locked" };
    if (!holdsSeat || !acceptRoster(id, shown)) return { step: "falseRoster" };
    if (view.phase === "void") return { step: "void", uncounted: wasSent() };
    if (view.phase === "done") {
      return { step: "done", result: view, uncounted: wasSent() && !view.opened };
    }
    if (isNews) {
      report({ step: "opening" });
      savedSeat(id).set({ ...seat, openingSent: true });
      await api.open(id, entry.commitment, seat.opening).catch(unlessTooLate);
    }
  }
}

/** The result will tell that a late opening was not counted. */
function unlessTooLate(error: unknown): void {
  if (!(error instanceof Refused && error.code === "opening_ended")) throw error;
}
