/** How the games so far have gone. */

import type { VNode } from "preact";
import { translated } from "../ui/language";

const words = translated({
  en: {
    heading: "So far",
    wins: (count: number) => `won ${count}`,
    losses: (count: number) => `lost ${count}`,
  },
  ja: {
    heading: "通算",
    wins: (count: number) => `${count}勝`,
    losses: (count: number) => `${count}敗`,
  },
});

export interface Score {
  name: string;
  wins: number;
  losses: number;
}

export function Tally({ scores }: { scores: Score[] }): VNode | null {
  const named = scores
    .filter(({ wins, losses }) => wins + losses > 0)
    .sort((a, b) => b.wins + b.losses - (a.wins + a.losses));
  if (named.length === 0) return null;
  return (
    <ul class="games-so-far">
      <li>
        <b>{words().heading}</b>
      </li>
      {named.map(({ name, wins, losses }, at) => (
        <li key={at}>
          <bdi>{name}</bdi> {wins > 0 && <b>{words().wins(wins)} </b>}
          {losses > 0 && <b>{words().losses(losses)}</b>}
        </li>
      ))}
    </ul>
  );
}
