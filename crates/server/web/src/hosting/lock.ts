import { counted, grouped, translated } from "../ui/language";

export const lockWords = translated({
  en: {
    lock: "Lock the draw",
    sure: (count: number) => `Phones awake? Lock with ${counted(count, "player")}.`,
    yes: "Lock now",
    no: "Not yet",
  },
  ja: {
    lock: "受付を締め切る",
    sure: (count: number) => `スマホの画面はついていますか？ ${grouped(count)}人で締め切ります。`,
    yes: "締め切る",
    no: "まだ待つ",
  },
});
