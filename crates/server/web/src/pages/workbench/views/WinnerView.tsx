import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Solution } from "../protocol";
import { terms } from "../ui/terms";
import { PeriodNote } from "./PeriodNote";
import { playWords } from "./play-words";

const words = translated({
  en: {
    verdicts: { first: "The first player wins", second: "The second player wins", draw: "A draw" },
    reasons: {
      first: "The player to move can force a win.",
      second: "Whatever the player to move does, the other can force a win.",
      draw: "Neither player can force a win.",
    },
    moves: { first: "Winning moves", second: "Moves", draw: "Moves that keep the draw" },
    part: (part: number) => `part ${part}`,
    more: "There are more.",
  },
  ja: {
    verdicts: { first: "先手必勝", second: "後手必勝", draw: "引き分け" },
    reasons: {
      first: "手番の側が、最善を尽くせば必ず勝てます。",
      second: "手番の側が何をしても、相手が最善を尽くせば負けます。",
      draw: "どちらにも必勝法はありません。",
    },
    moves: { first: "必勝手", second: "手", draw: "引き分けを保つ手" },
    part: (part: number) => `${part} 番目`,
    more: "ほかにもあります。",
  },
});

export function WinnerView({ solution }: { solution: Solution }): VNode {
  const { position, winner, grundy, part_values, moves, has_more_moves, period } = solution;
  return (
    <>
      <div class="headline">
        <code class="position">{position}</code>
        <p class="big">{words().verdicts[winner]}</p>
        <p class="hint">{words().reasons[winner]}</p>
      </div>
      {grundy !== null && (
        <div>
          <h3>{terms().quantities.grundy}</h3>
          <code class="value">
            {grundy}
            {part_values.length > 1 && ` = ${part_values.join(" xor ")}`}
          </code>
        </div>
      )}
      {moves.length > 0 && (
        <div>
          <h3>{words().moves[winner]}</h3>
          <ul class="best-moves">
            {moves.map(({ part, from, to, keeps_turn }, at) => (
              <li key={at}>
                {part !== null && (
                  <>
                    <span class="hint">{words().part(part + 1)}</span> <code>{from}</code>
                  </>
                )}{" "}
                →{" "}
                <code>
                  <b>{to}</b>
                </code>{" "}
                {keeps_turn && <span class="hint">{playWords().again}</span>}
              </li>
            ))}
          </ul>
          {has_more_moves && <p class="hint">{words().more}</p>}
        </div>
      )}
      {period && <PeriodNote period={period} />}
    </>
  );
}
