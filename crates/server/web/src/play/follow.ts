/** A device's side of the protocol, from its throws to their results. Any step can be resumed. */

import { isRefusal, Refused } from "../api/request";
import * as api from "../api/routes";
import type { Phase, SeatProof, SeatResult, SeatView } from "../api/wire";
import { acceptRoster, doubted, openingSent, type SavedSeat } from "../device/storage";
import { provesSeat } from "../protocol/roster";
import { termsHash } from "../protocol/terms";

export type Progress =
  | { step: "joining" }
  | { step: "waiting"; namesake: number | null }
  | { step: "opening" }
  | { step: "done"; result: SeatProof & SeatResult; uncounted: boolean }
  | { step: "void"; uncounted: boolean }
  | { step: "falseRoster" }
  | { step: "failed"; error: unknown };

export function isUnderWay({ step }: Progress): boolean {
  return step === "joining" || step === "waiting" || step === "opening";
}

type Report = (seat: SavedSeat, progress: Progress) => void;

/**
 * Reports each seat's steps. One seat long-polls for all, since a browser opens only six
 * connections to a server, and polls would leave none for the openings.
 */
export async function follow(all: SavedSeat[], report: Report, signal: AbortSignal): Promise<void> {
  const seats = new Set(all);
  const attempt = async (
    seat: SavedSeat,
    step: () => Promise<Progress | undefined>,
  ): Promise<void> => {
    const progress = await step().catch((error: unknown) => failure(seat, error));
    // A true roster shown later must not excuse a seat that was kept from opening.
    if (progress?.step === "falseRoster") doubted(seat).set(true);
    if (progress && !isUnderWay(progress)) seats.delete(seat);
    if (progress && !signal.aborted) report(seat, progress);
  };
  for (const seat of all) await attempt(seat, () => join(seat));

  const opened = new Set<SavedSeat>();
  let poll: { after?: Phase; wait?: number } = {};
  const check = (seat: SavedSeat, leads: boolean): Promise<void> =>
    attempt(seat, async () => {
      const view = await api.getSeat(seat.terms.id, seat.commitment, {
        ...(leads && poll),
        signal,
      });
      if (leads) poll = { after: view.phase, ...(view.phase === "open" && { wait: view.wait }) };
      const progress = judge(seat, view);
      if (progress.step === "opening" && !opened.has(seat)) {
        report(seat, progress);
        await open(seat);
        opened.add(seat);
      }
      return progress;
    });
  while (seats.size > 0 && !signal.aborted) {
    const [leader, ...others] = seats;
    await check(leader as SavedSeat, true);
    await Promise.all(others.map((seat) => check(seat, false)));
  }
}

async function join(seat: SavedSeat): Promise<Progress | undefined> {
  if (doubted(seat).get()) return { step: "falseRoster" };
  const { terms, name, commitment, pass } = seat;
  if (!openingSent(seat).get()) await api.join(terms.id, { name, commitment, pass });
  return undefined;
}

function judge(seat: SavedSeat, view: SeatView): Progress {
  if (view.phase === "open") return { step: "waiting", namesake: view.namesake };
  // Once its hand is known, a roster made afterwards could hold throws made to beat it.
  const holdsSeat = provesSeat(termsHash(seat.terms), seat, view, view.roster);
  const shown = { hash: view.roster, beforeResult: view.phase === "locked" };
  if (!holdsSeat || !acceptRoster(seat.terms.id, shown)) return { step: "falseRoster" };
  if (view.phase === "locked") return { step: "opening" };
  const wasSent = openingSent(seat).get() ?? false;
  if (view.phase === "void") return { step: "void", uncounted: wasSent };
  return { step: "done", result: view, uncounted: wasSent && !view.opened };
}

async function open(seat: SavedSeat): Promise<void> {
  openingSent(seat).set(true);
  try {
    await api.open(seat.terms.id, seat.commitment, seat.opening);
  } catch (error) {
    // The result will tell that a late opening was not counted.
    if (!isRefusal(error, "opening_ended")) throw error;
  }
}

function failure(seat: SavedSeat, error: unknown): Progress {
  // A seat that was proved to be in the roster cannot honestly be refused.
  const isDenied = error instanceof Refused && !isRefusal(error, "no_such_draw");
  return isDenied && openingSent(seat).get() ? { step: "falseRoster" } : { step: "failed", error };
}
