/** While the draw is locked: the roster's fingerprint, and the time left to open. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { DrawView, ScreenView } from "../../common/api/wire";
import { Fingerprint } from "../../common/result/Trust";
import { grouped, translated } from "../../common/ui/language";
import { Ring } from "../../common/wheel/Ring";

const words = translated({
  en: {
    heading: "Wake your phone!",
    line: "It opens your hand by itself.",
    opened: "opened",
    compare: "Your phone should show the same.",
  },
  ja: {
    heading: "画面をつけて！",
    line: "スマホが自動で手を開封します。",
    opened: "人が開封",
    compare: "スマホにも同じ照合コードが出ます。",
  },
});

function useSecondsLeft(view: ScreenView): number {
  const [left, setLeft] = useState(view.opening_ms_left ?? 0);
  useEffect(() => {
    const deadline = performance.now() + (view.opening_ms_left ?? 0);
    const timer = setInterval(() => setLeft(deadline - performance.now()), 100);
    return () => clearInterval(timer);
  }, [view]);
  return Math.max(0, Math.ceil(left / 1000));
}

export function Countdown({ draw, view }: { draw: DrawView; view: ScreenView }): VNode {
  const seconds = useSecondsLeft(view);
  return (
    <div class="scene beside opening">
      <Ring hands={BigInt(draw.hands)}>
        <span class="seconds" role="timer">
          {seconds}
        </span>
      </Ring>
      <div class="stack">
        <div>
          <h2>{words().heading}</h2>
          <p>{words().line}</p>
        </div>
        <div>
          <p class="tally">
            <strong>{grouped(view.opened_count)}</strong> / {grouped(view.seat_count)}{" "}
            {words().opened}
          </p>
          <progress aria-label={words().opened} max={view.seat_count} value={view.opened_count} />
        </div>
        <div>
          {view.roster && <Fingerprint roster={view.roster} />}
          <p>{words().compare}</p>
        </div>
      </div>
    </div>
  );
}
