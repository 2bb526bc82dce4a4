import type { Absence } from "../api/wire";
import { translated } from "./language";

export const absenceWords = translated<Record<Absence, { name: string; line: string }>>({
  en: {
    replace: {
      name: "Replace them",
      line: "An absent winner's prize goes to the first reserve. No other prize changes hands.",
    },
    move_up: {
      name: "Move up",
      line: "If a winner is absent, everyone below them moves up one prize.",
    },
  },
  ja: {
    replace: {
      name: "補欠に渡す",
      line: "当選者が不在なら、その景品は補欠の1番に渡ります。ほかの景品は動きません。",
    },
    move_up: {
      name: "全員繰り上げ",
      line: "当選者が不在なら、それより下の人の景品が1つずつ繰り上がります。",
    },
  },
});
