/** The ranking, and the bouts that add up to it. */

import type { VNode } from "preact";
import { points, rank } from "../../common/protocol/janken";
import { columnWords, Scroller, Standings } from "../../common/result/Standings";
import { standOffText } from "../../common/result/stand-off";
import { signed, translated } from "../../common/ui/language";
import { Notice } from "../../common/ui/page";

/** The league has a cell for every pair of hands, which soon outgrows a screen. */
const MOST_COLUMNS = 40;

const words = translated({
  en: {
    ranking: "Ranking",
    league: "League table",
    needed: "Pick two or more hands to see the ranking.",
    reading: "Each row's points against each hand. A hand counts once, however many threw it.",
    partial: "With this many hands, only the selected player's column is shown.",
  },
  ja: {
    ranking: "番付",
    league: "星取表",
    needed: "2人以上の手を選ぶと順位が出ます。",
    reading: "各行の人が、それぞれの手から得た勝ち点です。同じ手は何人出しても1回と数えます。",
    partial: "手の種類が多いため、選択中の人の列だけを表示しています。",
  },
});

export interface Entrant {
  number: number;
  name: string;
  hand: bigint;
}

type Ranked = Entrant & { place: number; score: bigint };

interface Props {
  hands: bigint;
  entrants: Entrant[];
  /** The selected player's number. */
  focus: number;
}

export function League({ hands, entrants, focus }: Props): VNode {
  if (entrants.length < 2) return <p class="card">{words().needed}</p>;
  const throws = entrants.map(({ hand }) => hand);
  const ranked = rank(hands, throws).map(
    ({ player, place, score }): Ranked => ({ ...(entrants[player] as Entrant), place, score }),
  );
  const standOff = standOffText(hands, throws);
  return (
    <>
      {standOff && <Notice tone="caution">{standOff}</Notice>}
      <section class="ranking">
        <h2>{words().ranking}</h2>
        <Standings
          hands={hands}
          rows={ranked.map((row) => ({ ...row, seat: row.number }))}
          nameCell={({ name }) => <bdi>{name}</bdi>}
        />
      </section>
      <Bouts hands={hands} ranked={ranked} focus={focus} />
    </>
  );
}

function Bouts({
  hands,
  ranked,
  focus,
}: {
  hands: bigint;
  ranked: Ranked[];
  focus: number;
}): VNode {
  const throwers = new Map<bigint, string[]>();
  for (const { hand, name } of ranked) throwers.set(hand, [...(throwers.get(hand) ?? []), name]);
  const isPartial = throwers.size > MOST_COLUMNS;
  const focused = ranked.find(({ number }) => number === focus)?.hand;
  const opponents = [...throwers].filter(([hand]) => !isPartial || hand === focused);
  return (
    <section class="ranking bouts">
      <h2>{words().league}</h2>
      <p class="hint">
        {words().reading} {isPartial && words().partial}
      </p>
      <Scroller label={words().league}>
        <table>
          <thead>
            <tr>
              <th>{columnWords().name}</th>
              {opponents.map(([hand, names]) => (
                <th key={`${hand}`} class="figure">
                  <bdi>{names[0]}</bdi>
                  {names.length > 1 && ` +${names.length - 1}`}
                </th>
              ))}
              <th class="figure">{columnWords().score}</th>
            </tr>
          </thead>
          <tbody>
            {ranked.map(({ number, name, hand, score }) => (
              <tr key={number}>
                <th scope="row">
                  <bdi>{name}</bdi>
                </th>
                {opponents.map(([other]) => (
                  <Bout key={`${other}`} earned={points(hands, hand, other)} />
                ))}
                <td class="figure">
                  <strong>{signed(score)}</strong>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </section>
  );
}

/** As on a sumo score sheet, a white star is a win and a black one a loss. */
function Bout({ earned }: { earned: bigint }): VNode {
  if (earned === 0n) return <td class="figure">–</td>;
  return (
    <td class="figure">
      {signed(earned)} <span aria-hidden="true">{earned > 0n ? "○" : "●"}</span>
    </td>
  );
}
