import type { Phase } from "../api/wire";
import { counted, grouped, translated } from "../ui/language";

const words = translated<Record<Phase, string> & { players(count: number): string }>({
  en: {
    open: "Open",
    locked: "Locked",
    done: "Done",
    void: "Void",
    players: (count) => counted(count, "player"),
  },
  ja: {
    open: "受付中",
    locked: "開封中",
    done: "終了",
    void: "不成立",
    players: (count) => `${grouped(count)}人`,
  },
});

export function statusText({ phase, seat_count }: { phase: Phase; seat_count: number }): string {
  return `${words()[phase]} · ${words().players(seat_count)}`;
}
