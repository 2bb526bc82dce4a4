/** The table of places, names, hands and scores. */

import type { ComponentChildren, VNode } from "preact";
import { grouped, signed, translated } from "../ui/language";
import { isFine, turnOf } from "../wheel/circle";
import { colourAt } from "../wheel/colour";
import { handName } from "../wheel/names";
import "./ranking.css";

export const columnWords = translated({
  en: { place: "Place", name: "Name", hand: "Hand", score: "Score" },
  ja: { place: "順位", name: "名前", hand: "手", score: "得点" },
});

interface StandingRow {
  /** Tells rows apart, since names may repeat. */
  seat: number;
  place: number;
  hand: bigint | string | null;
  score: bigint | string | null;
}

interface Props<Row> {
  hands: bigint;
  rows: Row[];
  nameCell(row: Row): ComponentChildren;
}

export function Standings<Row extends StandingRow>({ hands, rows, nameCell }: Props<Row>): VNode {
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
        {rows.map((row) => (
          <tr key={row.seat} class={row.place === 1 ? "first" : undefined}>
            <td class="place">{grouped(row.place)}</td>
            <td class="name">{nameCell(row)}</td>
            <td class="figure optional">
              {row.hand === null ? "–" : <Hand hands={hands} hand={BigInt(row.hand)} />}
            </td>
            <td class={scoreClass}>{row.score === null ? "–" : signed(row.score)}</td>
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
