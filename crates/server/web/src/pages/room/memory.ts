/** What a phone remembers of a room, so that it need not take the server's word for it. */

import type { Decides } from "../../common/api/wire";
import { Slot } from "../../common/device/storage";

/** What a round was said to decide when this phone opened its hand. */
export function savedStakes(round: string): Slot<Decides> {
  return new Slot(`decides/${round}`);
}

/** The rounds that this phone saw locked, and has seen no result of. */
export function unsettled(room: string): Slot<string[]> {
  return new Slot(`unsettled/${room}`);
}

export function noteLocked(room: string, round: string): void {
  const rounds = unsettled(room).get() ?? [];
  if (!rounds.includes(round)) unsettled(room).set([...rounds, round]);
}

export function noteResult(room: string, round: string): void {
  const rounds = unsettled(room).get() ?? [];
  if (rounds.includes(round)) unsettled(room).set(rounds.filter((other) => other !== round));
}

/** How many of `count` unsettled rounds came after the result of the game before `game`. */
export function newlyUnsettled(room: string, game: string, count: number): number {
  const slot = new Slot<{ game: string; before: number; shown: number }>(`set-aside/${room}`);
  const saved = slot.get();
  const before = (saved?.game === game ? saved.before : saved?.shown) ?? 0;
  if (saved?.game !== game || saved.shown !== count) slot.set({ game, before, shown: count });
  return count - before;
}

/** The last throw whose result this phone's owner has moved on from. */
export function dismissed(room: string): Slot<string> {
  return new Slot(`dismissed/${room}`);
}
