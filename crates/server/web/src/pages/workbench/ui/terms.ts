/** The words that several views share. */

import { translated } from "../../../common/ui/language";
import type { Quantity, View, Winner } from "../protocol";

interface Terms {
  views: Record<View, string>;
  quantities: Record<Quantity, string>;
  /** For the player to move. */
  results: Record<Winner, string>;
  position: string;
  decision: string;
  exact: string;
  best: string;
}

export const terms = translated<Terms>({
  en: {
    views: {
      winner: "Winner",
      odds: "Odds",
      expect: "Expected score",
      distribution: "Distribution",
      table: "Table",
      sweep: "Sweep",
      decisions: "Decisions",
      formula: "Formula",
      play: "Play",
    },
    quantities: {
      grundy: "Grundy value",
      winner: "Winner",
      odds: "Chance to win",
      expect: "Expected score",
    },
    results: { first: "Win", second: "Loss", draw: "Draw" },
    position: "Position",
    decision: "Decision",
    exact: "Exact",
    best: "best",
  },
  ja: {
    views: {
      winner: "勝敗",
      odds: "勝率",
      expect: "期待値",
      distribution: "分布",
      table: "表",
      sweep: "値を動かす",
      decisions: "最善手",
      formula: "公式",
      play: "対戦",
    },
    quantities: { grundy: "Grundy 数", winner: "勝敗", odds: "勝率", expect: "期待値" },
    results: { first: "勝ち", second: "負け", draw: "引き分け" },
    position: "局面",
    decision: "選択",
    exact: "厳密値",
    best: "最善",
  },
});
