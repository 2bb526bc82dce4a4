/** Following a room, and acting in it. The server's view is all the state that there is. */

import { useEffect, useState } from "preact/hooks";
import { isRefusal, sleep } from "../../common/api/request";
import type { RoomAct, RoomPerson, RoomView } from "../../common/api/wire";
import { inFragment, keepSecret } from "../../common/device/address";
import { sharedPoll } from "../../common/device/polling";
import { hostToken, Slot } from "../../common/device/storage";
import { countdownEnd } from "../../common/game/countdown";
import { randomSalt } from "../../common/protocol/random";
import { act, getRoom } from "./api";
import { numbered } from "./names";

/** A phone whose connection has died must find that out, ask again and open, within 15 seconds. */
const POLL_SECONDS = 5;
/** A hundred players open at once, and each opening is a change. */
const PAUSE_MS = 60;

export interface Room {
  view: RoomView;
  /** With a number after any name that another has too. */
  people: RoomPerson[];
  me: RoomPerson | undefined;
  /** This device's secret, which the room knows its player by. */
  pass: string;
  isStarter: boolean;
  /** A reload would lose the pass. */
  isFragile: boolean;
  /** These are on this device's clock. */
  showsAt: number;
  openingEndsAt: number;
  patienceEndsAt: number;
  act(what: RoomAct): Promise<unknown>;
}

export function useRoom(id: string): { room?: Room; error?: unknown } {
  const [state, setState] = useState<{ room?: Room; error?: unknown }>({});
  useEffect(() => {
    follow(id, (room) => setState({ room })).catch((error: unknown) => setState({ error }));
  }, []);
  return state;
}

async function follow(id: string, show: (room: Room) => void): Promise<never> {
  const slot = new Slot<string>(`room-pass/${id}`);
  const pass = slot.get() ?? randomSalt();
  slot.set(pass);
  const inLink = inFragment("token");
  if (inLink && !hostToken(id).get()) keepSecret(inLink, hostToken(id));
  let token = inLink ?? hostToken(id).get();
  const actIn = async (round: string, what: RoomAct): Promise<unknown> => {
    if (!token || what.act === "enter") return act(round, pass, what);
    try {
      return await act(round, token, what);
    } catch (error) {
      // The server takes a token that has ended for a stranger's pass.
      if (!isRefusal(error, "not_in_round")) throw error;
      token = undefined;
      return act(round, pass, what);
    }
  };
  const poll = sharedPoll(`opening/room/${id}`);
  for (let after: number | undefined; ; await sleep(PAUSE_MS)) {
    const view = await poll({ after, wait: POLL_SECONDS }, (how) => getRoom(id, pass, how));
    const { round } = view;
    const people = numbered(view.people);
    after = view.revision;
    show({
      view,
      people,
      me: people.find(({ number }) => number === view.you),
      pass,
      isStarter: token !== undefined,
      isFragile: slot.isFragile(),
      showsAt: showsAt(view),
      openingEndsAt: Date.now() + (view.opening_ms_left ?? 0),
      patienceEndsAt: Date.now() + view.patience_ms_left,
      act: (what) => actIn(round.id, what),
    });
  }
}

/** For the latest throw that counts, even if another round has been opened since. */
function showsAt({ games, countdown_ms_left }: RoomView): number {
  const done = games.flatMap(({ throws }) => throws).filter(({ phase }) => phase === "done");
  const latest = done[done.length - 1];
  return latest ? countdownEnd(latest.id, countdown_ms_left) : 0;
}
