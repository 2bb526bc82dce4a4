import { grouped, translated } from "../../../common/ui/language";
import type { Player, Playing, Quantity, Scene, Worth } from "../protocol";
import { rounded } from "../ui/numbers";
import { terms } from "../ui/terms";

export type Actor = Player | "you" | "solver";

export const playWords = translated({
  en: {
    side: "Your side",
    seats: { first: "Go first", second: "Go second", both: "Both sides" },
    actors: { you: "You", solver: "Solver", first: "First", second: "Second" },
    turns: {
      you: "Your move",
      solver: "The solver’s move",
      first: "The first player’s move",
      second: "The second player’s move",
    },
    wins: {
      you: "You win",
      solver: "The solver wins",
      first: "The first player wins",
      second: "The second player wins",
    },
    lost: "You lose",
    bestPlay: "With best play",
    over: "The game is over",
    newGame: "New game",
    undo: "Undo",
    hint: "Hint",
    values: "Show values",
    roll: "Roll",
    suggested: "The solver would play",
    again: "keeps the turn",
    log: "The game so far",
    chance: (chance: string) => `chance ${chance}`,
    score: "Score",
    range: (from: bigint, to: bigint, count: string) =>
      `${grouped(from)}–${grouped(to)} of ${grouped(count)} moves`,
    earlier: "Previous",
    later: "Next",
    jump: "Go to number",
  },
  ja: {
    side: "あなたの側",
    seats: { first: "先手", second: "後手", both: "両方" },
    actors: { you: "あなた", solver: "ソルバー", first: "先手", second: "後手" },
    turns: {
      you: "あなたの番です",
      solver: "ソルバーの番です",
      first: "先手の番です",
      second: "後手の番です",
    },
    wins: {
      you: "あなたの勝ち",
      solver: "ソルバーの勝ち",
      first: "先手の勝ち",
      second: "後手の勝ち",
    },
    lost: "あなたの負け",
    bestPlay: "この局面の評価",
    over: "ゲーム終了",
    newGame: "新しい対戦",
    undo: "待った",
    hint: "ヒント",
    values: "評価を表示",
    roll: "振る",
    suggested: "ソルバーならこう指します",
    again: "手番は続く",
    log: "ここまでの手順",
    chance: (chance: string) => `確率 ${chance}`,
    score: "得点",
    range: (from: bigint, to: bigint, count: string) =>
      `${grouped(count)} 手のうち ${grouped(from)}〜${grouped(to)}`,
    earlier: "前へ",
    later: "次へ",
    jump: "番号へ移動",
  },
});

export function actorOf(player: Player, scene: Scene, { user }: Playing): Actor {
  if (!scene.has_opponent || player === user) return "you";
  return user === "both" ? player : "solver";
}

export function worthText(worth: Worth, of: Quantity): string {
  if (worth.kind === "figure") return rounded(worth, of);
  const { results } = terms();
  if (worth.kind === "draw") return results.draw;
  const result = worth.kind === "win" ? results.first : results.second;
  return worth.grundy === null ? result : `${result} · Grundy ${worth.grundy}`;
}

export function scoreText(score: string): string {
  return score.startsWith("-") ? score : `+${score}`;
}
