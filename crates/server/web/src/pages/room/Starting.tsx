/** Locking a round: by itself once all are ready, or at a tap, without those who are not. */

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isRefusal } from "../../common/api/request";
import { useIsCounting } from "../../common/game/countdown";
import { nameList } from "../../common/game/name-list";
import { translated } from "../../common/ui/language";
import { Alarm } from "../../common/ui/page";
import { useAction } from "../../common/ui/use-action";
import { inState } from "./People";
import type { Room } from "./use-room";

/** After the last throw. Before the first game, the starter has time to wait for more people. */
const PAUSE_MS = { first: 2000, later: 500 } as const;
/** After this the starter's phone may be asleep, and anyone is offered the button. */
const STARTER_MS = 6000;

const words = translated({
  en: {
    alone: "It takes at least two.",
    starting: "Everyone is ready!",
    hold: "Wait for more people",
    start: "Start now",
    notPlaying: "Start without playing myself",
    without: (names: string) => `Go on without ${names}`,
    last: "Whoever does not throw goes last among the tied.",
  },
  ja: {
    alone: "2人以上で始められます。",
    starting: "全員そろいました！",
    hold: "まだ来る人を待つ",
    start: "勝負を始める",
    notPlaying: "自分は参加せずに始める",
    without: (names: string) => `${names}を待たずに始める`,
    last: "手を出さなかった人は、あいこの中で最下位になります。",
  },
});

/** For a round that is open. */
export function Starting({ room }: { room: Room }): VNode | null {
  const { view, people, me, isStarter, act } = room;
  const [ready, choosing] = [inState(people, "ready"), inState(people, "choosing")];
  const [isFirst, isReplay] = [view.round.round === 1, view.round.players === "tied"];
  const isEnough = isReplay || ready.length >= 2;
  const isAllReady = isEnough && choosing.length === 0;
  const [isHeld, setIsHeld] = useState(false);
  // A starter with a phone is holding up the QR code, and has yet to come in. A laptop need not play.
  const isHoldingCode = isFirst && isStarter && !me && matchMedia("(pointer: coarse)").matches;
  const mayAct = isStarter || me?.is_in;
  const startsItself = isAllReady && !isHeld && !isHoldingCode && (isFirst ? isStarter : mayAct);
  const starting = useAction();
  const start = (without: number[]): void =>
    starting.run(() =>
      act({ act: "start", without }).catch((error: unknown) => {
        // Someone came in, or left, in the same moment.
        if (!isRefusal(error, "not_ready")) throw error;
      }),
    );
  useEffect(() => {
    const timer = startsItself
      ? setTimeout(() => start([]), PAUSE_MS[isFirst ? "first" : "later"])
      : undefined;
    return () => clearTimeout(timer);
  }, [startsItself, view.revision]);
  const isStartersTurn = useIsCounting(useMemo(() => Date.now() + STARTER_MS, [isAllReady]));
  const isPatient = useIsCounting(room.patienceEndsAt);

  if (!mayAct) return null;
  if (isAllReady) {
    return (
      <div class="stack starting">
        <p class="all-ready">{words().starting}</p>
        {isStarter && isFirst && startsItself && (
          <button type="button" onClick={() => setIsHeld(true)}>
            {words().hold}
          </button>
        )}
        {!startsItself && (isStarter || !isStartersTurn) && (
          <button type="button" class={isHeld ? "primary" : undefined} onClick={() => start([])}>
            {isHoldingCode ? words().notPlaying : words().start}
          </button>
        )}
        <Alarm error={starting.error} />
      </div>
    );
  }
  if (choosing.length === 0)
    return ready.length > 0 ? <p class="hint centred">{words().alone}</p> : null;
  const maySkip =
    isEnough && me?.state !== "choosing" && ((isStarter && !isHoldingCode) || !isPatient);
  if (!maySkip || (isPatient && ready.length === 0)) return null;
  return (
    <div class="stack starting">
      <button type="button" onClick={() => start(choosing.map(({ number }) => number))}>
        {words().without(
          nameList(
            choosing.map(({ name }) => name),
            3,
          ),
        )}
      </button>
      {isReplay && <p class="hint">{words().last}</p>}
      <Alarm error={starting.error} />
    </div>
  );
}
