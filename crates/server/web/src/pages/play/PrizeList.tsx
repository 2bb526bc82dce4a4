import type { VNode } from "preact";
import type { Prize } from "../../common/protocol/terms";
import { grouped, translated } from "../../common/ui/language";
import "./prize-list.css";

const words = translated({ en: { prizes: "Prizes" }, ja: { prizes: "景品" } });

export function PrizeList({ prizes }: { prizes: Prize[] }): VNode | null {
  if (prizes.length === 0) return null;
  return (
    <ol class="prize-list" aria-label={words().prizes}>
      {prizes.map(({ count, label }, index) => (
        <li key={index}>
          <bdi>{label}</bdi> ×{grouped(count)}
        </li>
      ))}
    </ol>
  );
}
