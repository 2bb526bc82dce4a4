import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Evaluation, Scoring } from "../protocol";
import { CopyButton } from "../ui/CopyButton";
import { rounded } from "../ui/numbers";
import { Scroller } from "../ui/Scroller";
import { terms } from "../ui/terms";
import { useShortened } from "../ui/use-shortened";

const words = translated({
  en: {
    odds: "The chance that the player to move wins, with best play.",
    expect: "The score that the player to move can expect, with best play.",
    lead: "The lead that the player to move can expect, with best play.",
    rate: "The expected score for each visit, with best play.",
    decimal: "In decimals",
  },
  ja: {
    odds: "最善を尽くしたときに、手番の側が勝つ確率です。",
    expect: "最善を尽くしたときの、手番の側の得点の期待値です。",
    lead: "最善を尽くしたときの、手番の側から見た得点差の期待値です。",
    rate: "最善を尽くしたときの、1 回あたりの得点の期待値です。",
    decimal: "小数",
  },
});

export function EvaluationView({
  evaluation: { position, of, figure, decisions },
  scoring,
  isResidue,
}: {
  evaluation: Evaluation;
  scoring: Scoring;
  isResidue: boolean;
}): VNode {
  const [count, more] = useShortened(decisions.length, 50);
  const label = isResidue ? "mod 998244353" : figure.is_exact ? terms().exact : words().decimal;
  const score = scoring.per ? "rate" : scoring.is_difference ? "lead" : "expect";
  return (
    <>
      <div class="headline">
        <code class="position">{position}</code>
        <p class="big">{rounded(figure, of, 6)}</p>
        <p class="hint">{words()[of === "odds" ? of : score]}</p>
        {of === "odds" && figure.value !== null && (
          <div class="gauge">
            <i style={{ width: `${100 * (figure.value ?? 0)}%` }} />
          </div>
        )}
      </div>
      <div>
        <div class="row">
          <h3>{label}</h3>
          <CopyButton key={figure.text} text={figure.text} />
        </div>
        <Scroller label={label} class="exact">
          <code class="value">{figure.text}</code>
        </Scroller>
      </div>
      {decisions.length > 0 && (
        <table class="decisions">
          <thead>
            <tr>
              <th class="start">{terms().decision}</th>
              <th>{terms().quantities[of]}</th>
            </tr>
          </thead>
          <tbody>
            {decisions.slice(0, count).map(({ text, figure, is_best }, at) => (
              <tr key={at}>
                <td class="start">
                  <code>{text}</code> {is_best && <span class="badge proved">{terms().best}</span>}
                </td>
                <td>
                  <b>{rounded(figure, of, 6)}</b>
                  {figure.is_exact && figure.text.includes("/") && (
                    <span class="fraction">{figure.text}</span>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </>
  );
}
