/** What a game decides, and with how many hands. */

import type { VNode } from "preact";
import type { Decides } from "../api/wire";
import { INFINITE_HANDS } from "../protocol/janken";
import { grouped, translated } from "../ui/language";
import { HandsChoice } from "../wheel/HandsChoice";

const CHOICES: Decides[] = ["loser", "winner", "order"];

const words = translated({
  en: {
    legend: "What it decides",
    choices: { loser: "Who pays", winner: "Who wins", order: "An order" },
    summary: { loser: "The loser pays", winner: "For a winner", order: "For an order" },
    hands: (count: string) => `${count} hands`,
    ties: "Three hands are rock, paper and scissors. More hands mean fewer ties, and ∞ has almost none.",
  },
  ja: {
    legend: "何を決める？",
    choices: { loser: "負けた人", winner: "勝った人", order: "順番" },
    summary: { loser: "負けた人を決める", winner: "勝った人を決める", order: "順番を決める" },
    hands: (count: string) => `手は${count}種類`,
    ties: "3種類なら、いつものグー・チョキ・パーです。多いほどあいこが減り、∞ならほぼ一発で決まります。",
  },
});

export interface Stakes {
  decides: Decides;
  hands: bigint;
}

export function stakesText({ decides, hands }: Stakes): string {
  const count = hands === INFINITE_HANDS ? "∞" : grouped(hands);
  return `${words().summary[decides]} · ${words().hands(count)}`;
}

interface Props extends Stakes {
  /** In a replay, only the hands can change. */
  isReplay?: boolean;
  onChange(change: Partial<Stakes>): void;
}

export function StakesChoice({ decides, hands, isReplay = false, onChange }: Props): VNode {
  return (
    <div class="stack">
      <fieldset disabled={isReplay}>
        <legend class="label">{words().legend}</legend>
        <div class="hands-choice wide">
          {CHOICES.map((choice) => (
            <label key={choice}>
              <input
                class="overlay"
                type="radio"
                name="decides"
                checked={choice === decides}
                onChange={() => onChange({ decides: choice })}
              />
              <span>{words().choices[choice]}</span>
            </label>
          ))}
        </div>
      </fieldset>
      <div>
        <HandsChoice hands={hands} onChange={(hands) => onChange({ hands })} />
        <p class="hint">{words().ties}</p>
      </div>
    </div>
  );
}
