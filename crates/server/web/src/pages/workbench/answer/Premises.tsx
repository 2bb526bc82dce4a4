/** What an answer rests on that the text of the rules does not show. */

import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Shown } from "../state/session";

const words = translated({
  en: {
    settings: "In place of what the rules say:",
    minimise: "Minimising: the player to move wants this as small as possible.",
    difference: "Scores here are differences: that of the player to move, less the opponent’s.",
    per: (state: string) =>
      `Play never ends, so this is no total, but the score for each visit to ${state}, in the long run.`,
  },
  ja: {
    settings: "ルールの値の代わりに:",
    minimise: "最小化しています。手番の側は、この値をできるだけ小さくします。",
    difference: "ここでの得点は、手番の側の得点から相手の得点を引いた差です。",
    per: (state: string) =>
      `ゲームが終わらないため、合計ではなく、長く続けたときの ${state} 1 回あたりの得点です。`,
  },
});

export function Premises({ shown: { settings, question, reply } }: { shown: Shown }): VNode | null {
  const { is_difference, per } = reply.scoring;
  const meanings = [
    per !== null && words().per(per),
    is_difference && words().difference,
    question.minimise && words().minimise,
  ].filter(Boolean);
  if (settings.length === 0 && meanings.length === 0) return null;
  return (
    <p class="hint">
      {meanings.length > 0 && <b>{meanings.join(" ")} </b>}
      {settings.length > 0 && (
        <>
          {words().settings}{" "}
          <code>{settings.map(({ name, value }) => `${name} = ${value}`).join(", ")}</code>
        </>
      )}
    </p>
  );
}
