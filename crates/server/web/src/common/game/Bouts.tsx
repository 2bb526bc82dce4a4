/** Whom one player beat and lost to, and by how much. A hand counts once, however many threw it. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ascending } from "../protocol/janken";
import { grouped, translated } from "../ui/language";
import { handText, signedText } from "../wheel/figures";
import type { Scoring } from "../wheel/scale";
import { nameList } from "./name-list";
import type { Ranked } from "./outcome";

/** In a hall, the rest of the hands that were beaten, or lost to, share one line. */
const MOST_LINES = 100;

const words = translated({
  en: {
    won: "Beat",
    lost: "Lost to",
    same: "Same hand",
    score: "Score",
    more: (hands: string) => `${hands} more hands`,
    once: "A hand counts once, however many threw it.",
  },
  ja: {
    won: "勝った相手",
    lost: "負けた相手",
    same: "同じ手",
    score: "合計",
    more: (hands: string) => `ほか${hands}種類の手`,
    once: "同じ手は、何人が出しても1つの手として数えます。",
  },
});

interface Bout {
  hand: bigint;
  names: string[];
  points: bigint;
}

interface Props {
  player: Ranked;
  players: Ranked[];
  scoring: Scoring;
}

export function Bouts({ player, players, scoring }: Props): VNode {
  const bouts = useMemo(() => {
    const throwers = new Map<bigint, string[]>();
    for (const { id, hand, name } of players) {
      if (id !== player.id && !throwers.get(hand)?.push(name)) throwers.set(hand, [name]);
    }
    return [...throwers]
      .map(([hand, names]): Bout => ({ hand, names, points: scoring.points(player.hand, hand) }))
      .sort((a, b) => ascending(b.points, a.points));
  }, [player, players]);
  // As on a sumo score sheet, a white star is a win and a black one a loss.
  const parts: [star: string, heading: string, bouts: Bout[]][] = [
    ["○", words().won, bouts.filter(({ points }) => points > 0n)],
    ["●", words().lost, bouts.filter(({ points }) => points < 0n)],
    ["△", words().same, bouts.filter(({ points }) => points === 0n)],
  ];
  const part = ([star, heading, all]: (typeof parts)[number]): VNode | false => {
    const rest = all.slice(MOST_LINES);
    return (
      all.length > 0 && (
        <tbody key={star}>
          <tr>
            <th colSpan={3} scope="rowgroup">
              <span aria-hidden="true">{star}</span> {heading}
            </th>
          </tr>
          {all.slice(0, MOST_LINES).map(({ hand, names, points }) => (
            <tr key={`${hand}`}>
              <td>{nameList(names, 10)}</td>
              <td class="figure">{handText(scoring.scale, hand)}</td>
              <td class="figure points">{signedText(scoring.scale, points)}</td>
            </tr>
          ))}
          {rest.length > 0 && (
            <tr>
              <td colSpan={2}>{words().more(grouped(rest.length))}</td>
              <td class="figure points">
                {signedText(
                  scoring.scale,
                  rest.reduce((sum, { points }) => sum + points, 0n),
                )}
              </td>
            </tr>
          )}
        </tbody>
      )
    );
  };
  return (
    <>
      <table class="bouts">
        {parts.map(part)}
        <tfoot>
          <tr>
            <th colSpan={2} scope="row">
              {words().score}
            </th>
            <td class="figure">{signedText(scoring.scale, scoring.score(player.hand))}</td>
          </tr>
        </tfoot>
      </table>
      {bouts.some(({ names }) => names.length > 1) && <p class="hint">{words().once}</p>}
    </>
  );
}
