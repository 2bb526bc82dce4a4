/** For a latecomer, or anyone else whom a round is not for. */

import type { VNode } from "preact";
import type { DrawView, Phase } from "../api/wire";
import { pageOfDraw } from "../device/address";
import { translated } from "../ui/language";
import { Fan } from "../ui/page";
import { refusalText } from "../ui/problems";
import { playersText } from "../ui/rounds";

const words = translated({
  en: {
    heading: "You are watching",
    locked: "This draw is closed to new players. Hands are being opened…",
    done: "This draw is over.",
    stay: "Keep this page open. If there is another round, it will appear here.",
    ranking: "See the ranking",
  },
  ja: {
    heading: "観戦中",
    locked: "受付は終了しました。手を開封しています…",
    done: "この抽選は終了しました。",
    stay: "このページを開いたままお待ちください。次の回があれば、ここに表示します。",
    ranking: "番付を見る",
  },
});

export function Watching({ draw, phase }: { draw: DrawView; phase: Phase }): VNode {
  const { locked, done } = words();
  const lines = { open: playersText(draw), locked, done, void: refusalText("void") };
  return (
    <section class="card stack centred watching" aria-live="polite">
      <Fan />
      <h2 class="step">{words().heading}</h2>
      <p>{lines[phase]}</p>
      {phase === "done" && (
        <a class="button" href={pageOfDraw("verify", draw.id)}>
          {words().ranking}
        </a>
      )}
      <p class="hint">{words().stay}</p>
    </section>
  );
}
