/** From this phone's throw until the chant. The hand is not shown, since a neighbour could answer it. */

import type { VNode } from "preact";
import { useStepsLeft } from "../../common/game/countdown";
import { politeList } from "../../common/game/name-list";
import { translated } from "../../common/ui/language";
import { Sign } from "../../common/wheel/Sign";
import { inState } from "./People";
import type { Room } from "./use-room";

/** Phones that are awake open well within this. */
const QUIET_SECONDS = 3;

const words = translated({
  en: {
    sending: "Sending your hand…",
    sealed: "Your hand is sealed",
    stay: "Keep this screen on. All phones count down together.",
    locked: "Here we go…",
    wake: (names: string) => `Wake the phone of ${names}!`,
    left: (seconds: number) => `Otherwise everyone throws again in ${seconds} s.`,
  },
  ja: {
    sending: "手を送っています…",
    sealed: "手を伏せました",
    stay: "画面をつけたまま待ってください。全員のスマホで一斉に始まります。",
    locked: "いきます…",
    wake: (names: string) => `${names}、スマホの画面をつけて！`,
    left: (seconds: number) => `あと${seconds}秒で、出し直しになります。`,
  },
});

export function Sealed({ room: { view, people, me, openingEndsAt } }: { room: Room }): VNode {
  const { round } = view;
  const seconds = Math.max(0, useStepsLeft(openingEndsAt, 1000));
  const isLate = "opening_seconds" in round && seconds <= round.opening_seconds - QUIET_SECONDS;
  const asleep = inState(people, "ready").map(({ name }) => name);
  const [heading, line] =
    round.phase === "open"
      ? [me?.state === "ready" ? words().sealed : words().sending, words().stay]
      : isLate && asleep.length > 0
        ? [words().wake(politeList(asleep)), words().left(seconds)]
        : [words().locked, words().stay];
  return (
    <section class="card centred sealed">
      <Sign hand={0} />
      <h2 aria-live="polite">{heading}</h2>
      <p class="hint">{line}</p>
    </section>
  );
}
