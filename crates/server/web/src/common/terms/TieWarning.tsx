import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { INFINITE_HANDS, sharedPlaceChance } from "../protocol/janken";
import { readCount } from "../ui/count";
import { translated } from "../ui/language";
import { Notice } from "../ui/page";
import { CountField } from "./fields";

const LIKELY = 0.05;

const words = translated({
  en: {
    infinite: "With ∞ hands, even 10,000 players tie only once in 40,000 draws.",
    players: "About how many will play?",
    likely: "Ties are likely.",
    chance: (percent: string) => `The chance that some players share a place is ${percent}.`,
    advice: "Prizes within a shared place go by lot. Choose ∞ to avoid ties.",
  },
  ja: {
    infinite: "∞ なら、1万人でも同順位が出るのは4万回に1回ほどです。",
    players: "参加人数の目安",
    likely: "同順位が出やすい設定です。",
    chance: (percent: string) => `同順位の人が出る確率は ${percent} です。`,
    advice: "同順位の間では景品をくじで割り当てます。避けるには ∞ を選んでください。",
  },
});

export function TieWarning({ hands }: { hands: bigint }): VNode {
  const [players, setPlayers] = useState("20");
  if (hands === INFINITE_HANDS) return <p class="hint">{words().infinite}</p>;
  const chance = sharedPlaceChance(hands, readCount(players));
  const percent = chance < 1 && chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
  return (
    <>
      <div class="row">
        <label for="players">{words().players}</label>
        <CountField id="players" least={1} most={1_000_000} value={players} onChange={setPlayers} />
      </div>
      <div role="status">
        {chance >= LIKELY ? (
          <Notice tone="caution">
            <strong>{words().likely}</strong> {words().chance(percent)} {words().advice}
          </Notice>
        ) : (
          <p class="hint">{words().chance(percent)}</p>
        )}
      </div>
    </>
  );
}
