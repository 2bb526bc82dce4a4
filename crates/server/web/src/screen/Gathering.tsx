/** While the draw is open: the names arriving, and the lock. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { lock } from "../api/routes";
import type { DrawView, ScreenView } from "../api/wire";
import { counted, grouped, translated } from "../ui/language";
import { PrizeList } from "../ui/PrizeList";
import { Fan, Notice } from "../ui/page";
import { errorText } from "../ui/problems";

/** Up to this many names are shown large. */
const FEW = 14;
const MOST_PRIZES = 6;

const words = translated({
  en: {
    empty: "Waiting for the first throw…",
    players: (count: number): string => (count === 1 ? "player" : "players"),
    lock: "Lock the draw",
    sure: (count: number) => `Phones awake? Lock with ${counted(count, "player")}.`,
    yes: "Lock now",
    no: "Not yet",
  },
  ja: {
    empty: "最初の参加者を待っています…",
    players: () => "人が参加",
    lock: "受付を締め切る",
    sure: (count: number) => `スマホの画面はついていますか？ ${grouped(count)}人で締め切ります。`,
    yes: "締め切る",
    no: "まだ待つ",
  },
});

export function Gathering({
  draw,
  view,
  token,
}: {
  draw: DrawView;
  view: ScreenView;
  token: string;
}): VNode {
  const [asking, setAsking] = useState(false);
  const [error, setError] = useState<unknown>();
  const count = view.seat_count;
  return (
    <>
      <PrizeList prizes={draw.prizes} most={MOST_PRIZES} />
      {count === 0 ? (
        <div class="scene">
          <Fan />
          <p>{words().empty}</p>
        </div>
      ) : (
        <ul class={count <= FEW ? "arrivals few" : "arrivals"}>
          {[...view.arrivals].reverse().map(({ name, commitment }) => (
            <li key={commitment}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
      )}
      {Boolean(error) && <Notice tone="alarm">{errorText(error)}</Notice>}
      <div class="controls">
        {asking ? (
          <p class="question">{words().sure(count)}</p>
        ) : (
          <p class="tally">
            <strong>{grouped(count)}</strong> {words().players(count)}
          </p>
        )}
        {/* In the lock button's place, a double click would find "Not yet", and not the lock. */}
        {asking && (
          <button
            type="button"
            class="primary"
            onClick={() => lock(draw.id, token).catch(setError)}
          >
            {words().yes}
          </button>
        )}
        <button
          key="toggle"
          type="button"
          class={asking ? "wide" : "wide primary"}
          disabled={count === 0}
          onClick={() => setAsking(!asking)}
        >
          {asking ? words().no : words().lock}
        </button>
      </div>
    </>
  );
}
