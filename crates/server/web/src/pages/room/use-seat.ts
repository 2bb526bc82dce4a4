/** This phone's hand in the latest round: sealing it, sending it, and opening it after the lock. */

import { useEffect, useState } from "preact/hooks";
import { isRefusal } from "../../common/api/request";
import { openingSent, savedSeats } from "../../common/device/storage";
import { termsHash, termsOf } from "../../common/protocol/terms";
import { follow, join } from "../../common/seat/follow";
import { forgetSeat, takeSeat } from "../../common/seat/seats";
import { noteLocked, savedStakes } from "./memory";
import type { Room } from "./use-room";

export interface Seat {
  hasThrown: boolean;
  /** Why the last throw in this round was not taken. */
  error: unknown;
  /** The starter changed the hands after it. */
  isOutdated: boolean;
  /** The server's roster lacks this phone's hand, which therefore stays sealed. */
  isDoubted: boolean;
  throwHand(hand: bigint): void;
}

type Mishap = Partial<Pick<Seat, "error" | "isOutdated" | "isDoubted">> & { round?: string };

export function useSeat({ view, me, pass }: Room): Seat {
  const { round } = view;
  const [noted, note] = useState<Mishap>({});
  const mishap = noted.round === round.id ? noted : {};
  const [seat] = savedSeats(round.id).get() ?? [];
  useEffect(() => {
    if (!seat) return undefined;
    const leaving = new AbortController();
    const giveUp = (why: Mishap): void => {
      if (leaving.signal.aborted || openingSent(seat).get()) return;
      forgetSeat(seat);
      note({ ...why, round: round.id });
    };
    if (round.phase === "open" && termsHash(seat.terms) !== round.terms) {
      giveUp({ isOutdated: true });
    } else if (round.phase === "open" && me?.is_in) {
      join(seat).catch((error: unknown) =>
        giveUp(isRefusal(error, "terms_changed") ? { isOutdated: true } : { error }),
      );
    } else if (round.phase === "locked") {
      // Once the server has this hand, it could choose the stakes to suit the result.
      if (round.decides && !openingSent(seat).get()) savedStakes(round.id).set(round.decides);
      follow([seat], leaving.signal, (_, progress) => {
        if (progress.step === "opening") noteLocked(round.series, round.id);
        if (progress.step === "falseRoster") note({ isDoubted: true, round: round.id });
        if (progress.step === "failed") giveUp({ error: progress.error });
      });
    }
    return () => leaving.abort();
  }, [seat?.commitment, round.phase, round.terms, me?.is_in, me?.state === "choosing"]);
  return {
    hasThrown: seat !== undefined,
    error: mishap.error,
    isOutdated: mishap.isOutdated ?? false,
    isDoubted: mishap.isDoubted ?? false,
    throwHand: (hand) => {
      const name = view.people.find(({ number }) => number === view.you)?.name ?? "";
      takeSeat(termsOf(round), [], { name, pass, tickets: 1 }, hand);
      note({});
    },
  };
}
