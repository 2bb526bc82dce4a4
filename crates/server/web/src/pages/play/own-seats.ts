/** In format 2, a pass finds its seat from any device: one that it threw, or one that was listed. */

import { isRefusal, Refused } from "../../common/api/request";
import { getOwnSeat } from "../../common/api/routes";
import type { DrawView } from "../../common/api/wire";
import { pageOfDraw } from "../../common/device/address";
import {
  type SavedSeat,
  savedPlayers,
  savedSeats,
  seatAccepted,
} from "../../common/device/storage";
import { termsOf } from "../../common/protocol/terms";
import { withPlayer } from "../../common/seat/seats";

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
    if (!(error instanceof Refused) || isRefusal(error, "no_such_draw")) throw error;
    if (!isRefusal(error, "not_in_round")) return false;
    // The seat may yet come back, and the phone must then know whose it is.
    savedPlayers(draw.series).set(withPlayer(draw.series, { name: "", pass }));
    return true;
  }
}
