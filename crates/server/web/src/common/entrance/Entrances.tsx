/** The two things that a server is for. */

import type { VNode } from "preact";
import { translated } from "../ui/language";
import { Fan } from "../ui/page";
import { OpenRoom } from "./OpenRoom";

const words = translated({
  en: { draw: "Hold a draw", line: "Give out prizes by dice, with a big screen." },
  ja: { draw: "抽選を開く", line: "サイコロと会場の画面で、景品の当選者を決めます。" },
});

/** Without `onDraw`, the second leads to the host page. */
export function Entrances({ onDraw }: { onDraw?(): void }): VNode {
  const face = (
    <>
      <span class="emblem">
        <Fan />
      </span>
      <strong>{words().draw}</strong> <span>{words().line}</span>
    </>
  );
  return (
    <div class="entrances">
      <OpenRoom />
      {onDraw ? (
        <button type="button" class="entrance" onClick={onDraw}>
          {face}
        </button>
      ) : (
        <a class="button entrance" href="host">
          {face}
        </a>
      )}
    </div>
  );
}
