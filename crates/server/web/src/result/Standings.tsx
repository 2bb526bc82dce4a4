/** The table of places, names, hands and scores. */

import type { ComponentChildren, VNode } from "preact";
import { grouped, signed, translated } from "../ui/language";
import { isFine, turnOf } from "../wheel/circle";
import { colourAt } from "../wheel/colour";
import { handName } from "../wheel/names";
import "./ranking.css";

export const columnWords = translated({
  en: { place: "Place", name: "Name", hand: "Hand", score: "Score", unopened: "did not open" },
  ja: { place: "順位", name: "名前", hand: "手", score: "得点", unopened: "未開封" },
});

export interface StandingRow {
  /** Tells rows apart, since names may repeat. */
  number: number;
  place: number;
  name: string;
  hand: bigint | string | null;
  score: bigint | string | null;
  prize?: string | undefined;
  unopened?: boolean;
}

export function Standings({ hands, rows }: { hands: bigint; rows: StandingRow[] }): VNode {
  const columns = columnWords();
  // On a phone, fourteen digits would leave no room for the name.
  const scoreClass = isFine(hands) ? "figure optional" : "figure";
  return (
    <table>
      <thead>
        <tr>
          <th class="place">{columns.place}</th>
          <th>{columns.name}</th>
          <th class="figure optional">{columns.hand}</th>
          <th class={scoreClass}>{columns.score}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ number, place, name, hand, score, prize, unopened }) => (
          <tr key={number} class={place === 1 ? "first" : undefined}>
            <td class="place">{grouped(place)}</td>
            <td class="name">
              <bdi>{name}</bdi> {prize && <bdi class="prize">{prize}</bdi>}{" "}
              {unopened && <span class="hint">{columns.unopened}</span>}
            </td>
            <td class="figure optional">
              {hand === null ? "–" : <Hand hands={hands} hand={BigInt(hand)} />}
            </td>
            <td class={scoreClass}>{score === null ? "–" : signed(score)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Hand({ hands, hand }: { hands: bigint; hand: bigint }): VNode {
  return (
    <>
      {handName(hands, hand)}
      <span class="swatch" style={{ background: colourAt(turnOf(hands, hand)) }} />
    </>
  );
}

export function Scroller({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has the focus
    <section class="ranking-rows" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}
