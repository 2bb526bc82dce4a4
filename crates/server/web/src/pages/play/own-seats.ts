/** In format 2, a pass finds its seat from any device: one that it threw, or one that was listed. */

import { useEffect } from "preact/hooks";
import { isRefusal } from "../../shared/api/request";
import { getOwnSeat } from "../../shared/api/routes";
import type { DrawView, Phase } from "../../shared/api/wire";
import { pageOfDraw } from "../../shared/device/address";
import {
  type SavedSeat,
  savedPlayers,
  savedSeats,
  seatAccepted,
} from "../../shared/device/storage";
import { isSealed, termsOf } from "../../shared/protocol/terms";
import { withoutSeats, withPlayer } from "./seats";

/** Whoever has it can see the seat's result and its claim code. */
export function seatLink({ terms, pass }: SavedSeat): string {
  return new URL(`${pageOfDraw("play", terms.id)}#seat=${pass}`, location.href).href;
}

/** Saves the seat that `pass` holds. False if it holds none. */
export async function recoverSeat(draw: DrawView, pass: string): Promise<boolean> {
  try {
    const { name, tickets, commitment, opening } = await getOwnSeat(draw.id, pass);
    const seat: SavedSeat = { name, pass, terms: termsOf(draw), tickets, commitment, opening };
    const others = (savedSeats(draw.id).get() ?? []).filter((saved) => saved.pass !== pass);
    const isKnown = savedSeats(draw.id)
      .get()
      ?.some((saved) => saved.commitment === commitment);
    if (!isKnown) savedSeats(draw.id).set([...others, seat]);
    seatAccepted(seat).set(true);
    savedPlayers(draw.series).set(withPlayer(draw.series, seat));
    return true;
  } catch (error) {
    if (isRefusal(error, "no_such_seat", "not_invited")) return false;
    throw error;
  }
}

function unseatedPasses(draw: DrawView): string[] {
  const players = savedPlayers(draw.series).get() ?? [];
  const unseated = withoutSeats(players, savedSeats(draw.id).get() ?? []);
  return isSealed(draw) ? unseated.map(({ pass }) => pass) : [];
}

/** For all of this device's players. True if it found any. */
export async function recoverSeats(draw: DrawView): Promise<boolean> {
  const found = await Promise.all(unseatedPasses(draw).map((pass) => recoverSeat(draw, pass)));
  return found.includes(true);
}

/** The lock gives seats to those on the list, and another device may throw with the same pass. */
export function useRecoveredSeats(draw: DrawView, phase: Phase, onFound: () => void): void {
  useEffect(() => {
    // The round's own poll reports a draw that is gone.
    recoverSeats(draw).then(
      (found) => found && onFound(),
      () => {},
    );
  }, [phase === "open", unseatedPasses(draw).join()]);
}
