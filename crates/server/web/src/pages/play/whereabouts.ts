/** Where in a series this device's players should be, and what they have from its other rounds. */

import { getWhereabouts } from "../../shared/api/routes";
import type { PersonSeat } from "../../shared/api/wire";
import { savedPlayers } from "../../shared/device/storage";
import { forgetPlayer } from "./seats";

export interface Where {
  round: string;
  /** Those of all its players. */
  seats: PersonSeat[];
  /** That round is under way, and is for none of them. */
  isLeftOut: boolean;
}

/** Forgets scanned codes that are no good. One that has played stays, so its holder can be told. */
export async function forgetDeadCodes(series: string): Promise<string[]> {
  const scanned = (savedPlayers(series).get() ?? []).filter(({ name }) => !name);
  const answers = await Promise.all(scanned.map(({ pass }) => getWhereabouts(series, pass)));
  const dead = scanned.filter((_, at) => answers[at]?.not_invited).map(({ pass }) => pass);
  for (const pass of dead) forgetPlayer(series, pass);
  return dead;
}

/** A seat that is waiting goes before all else, since in janken alone it has a hand to open. */
export async function locate(series: string): Promise<Where> {
  const passes = (savedPlayers(series).get() ?? []).map(({ pass }) => pass);
  const asked = passes.length > 0 ? passes : [undefined];
  const answers = await Promise.all(asked.map((pass) => getWhereabouts(series, pass)));
  const seats = answers.flatMap((answer) => answer.seats);
  const waiting = seats.find(({ round }) => round.phase === "open" || round.phase === "locked");
  const isLeftOut = answers.every((answer) => answer.is_left_out);
  return { round: waiting?.round.id ?? answers[0]?.round ?? series, seats, isLeftOut };
}
