/** A classic draw on the big screen: everybody's hand by name, and who has won. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { NamedWheel } from "../../../common/game/NamedWheel";
import type { Row } from "../../../common/result/rows";
import { fullName } from "../../../common/result/SeatName";
import { standOffWords } from "../../../common/result/stand-off";
import { counted, grouped, language, translated } from "../../../common/ui/language";
import { modeWords } from "../../../common/ui/modes";
import { Fan } from "../../../common/ui/page";
import { handText, signedText } from "../../../common/wheel/figures";
import { ruleText } from "../../../common/wheel/names";
import type { Cast } from "./cast";
import { FitText } from "./FitText";
import type { LaidOpen } from "./laid-open";
import "./named-hands.css";

const words = translated({
  en: {
    thrown: "Jan, ken, pon!",
    winner: "The winner!",
    crowd: (count: number) => `The bars show where ${counted(count, "player")} threw.`,
  },
  ja: {
    thrown: "じゃんけん ぽん！",
    winner: "優勝！",
    crowd: (count: number) => `棒の高さは、${grouped(count)}人の手の分布です。`,
  },
});

interface Props extends Cast {
  laidOpen: LaidOpen;
  /** Winners are yet to be announced, so nothing may say who is ahead. */
  isSuspense: boolean;
}

export function NamedHands({ summary, standOff, laidOpen, isSuspense }: Props): VNode {
  const hands = BigInt(summary.terms.hands);
  const { leaders, rows, scores } = laidOpen;
  const { density } = laidOpen.crowd;
  const crowd = useMemo(() => {
    // Of a large crowd, only the first and the last have names.
    const shown = isSuspense && density.length > 0 ? [] : laidOpen.crowd.named;
    const named = shown.map((one) => ({ ...one, name: fullName(rows.get(one.id) as Row) }));
    return { ...laidOpen.crowd, named };
  }, [laidOpen, isSuspense, language()]);
  return (
    <div class="beat thrown named-hands">
      <NamedWheel hands={hands} crowd={crowd} showsPlaces={!isSuspense} isFitted>
        <Fan />
      </NamedWheel>
      <div class="stack">
        <h2>{standOff || isSuspense ? words().thrown : words().winner}</h2>
        {standOff && <strong>{standOffWords()[standOff]}</strong>}
        {!standOff && !isSuspense && (
          <ol class="leading">
            {leaders.map((row) => (
              <li key={row.seat} class={row.place === 1 ? "top" : undefined}>
                <b>{row.place}</b>{" "}
                <div class="leader">
                  <FitText>
                    <bdi>{fullName(row)}</bdi>
                  </FitText>
                </div>
                <small>
                  {handText(scores.scale, BigInt(row.hand ?? 0))}
                  {"　"}
                  {signedText(scores.scale, scores.units.get(row.seat) ?? 0n)}
                </small>
              </li>
            ))}
          </ol>
        )}
        <p>
          {ruleText(hands)}{" "}
          {density.length > 0 && words().crowd(density.reduce((sum, count) => sum + count))}
        </p>
        <p class="aside-note">{modeWords().classic.line}</p>
      </div>
    </div>
  );
}
