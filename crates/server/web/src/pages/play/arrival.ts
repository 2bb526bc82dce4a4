/** Loading a round, with whatever the page's address holds. */

import { getDraw } from "../../common/api/routes";
import { inFragment, keepSecret, pageOfDraw } from "../../common/device/address";
import { readCode, readPass } from "../../common/device/codes";
import { savedPlayers, savedSeats } from "../../common/device/storage";
import { isSealed } from "../../common/protocol/terms";
import { forgetPlayer, forgetSeat, savedFor, withPlayer } from "../../common/seat/seats";
import type { Arrival } from "./machine/reduce";
import type { Caveat, Visit, Where } from "./machine/state";
import { recoverSeat } from "./own-seats";
import { locate } from "./whereabouts";

/** A link to any round of a series leads to where its holder should be now. */
export async function arrive({ id, by, outdated = [] }: Visit): Promise<Arrival> {
  for (const seat of outdated) forgetSeat(seat);
  const draw = await getDraw(id);
  if (draw.decides) {
    location.replace(pageOfDraw("room", draw.series));
    return new Promise(() => {});
  }
  const players = savedPlayers(draw.series);
  const inLink = (name: string): string => (by === "link" && inFragment(name)) || "";
  let caveat: Caveat | undefined;

  const code = readCode(inLink("invitation"));
  if (code) keepSecret(withPlayer(draw.series, { name: "", pass: code }), players);
  const seatPass = isSealed(draw) && readPass(inLink("seat"));
  if (seatPass) {
    if (await recoverSeat(draw, seatPass)) keepSecret(players.get() ?? [], players);
    else caveat = "seatMissing";
  }

  // Most guests come to an open round with nothing stored, and they are where they should be.
  const isNewcomer = draw.phase === "open" && !players.get()?.length && !savedSeats(id).get();
  const where: Where = isNewcomer
    ? { round: id, seats: [], isLeftOut: false, deadPasses: [] }
    : await locate(draw);
  // A dead pass that has played stays, so that its holder can be told.
  for (const { name, pass } of players.get() ?? []) {
    if (name || !where.deadPasses.includes(pass)) continue;
    forgetPlayer(draw.series, pass);
    if (pass === code) caveat = "deadCode";
  }
  // A seat's own link is for that seat's result.
  if (by === "link" && !seatPass && where.round !== id)
    return { ...(await arrive({ id: where.round, by: "led" })), caveat };

  const { seats } = savedFor(draw);
  const unseated = (players.get() ?? []).filter((one) => !seats.some((s) => s.pass === one.pass));
  if (isSealed(draw)) await Promise.all(unseated.map(({ pass }) => recoverSeat(draw, pass)));
  history.replaceState(null, "", pageOfDraw("play", id) + location.hash);
  return { draw, where, caveat, ...savedFor(draw) };
}
