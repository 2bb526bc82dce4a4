import type { DrawView } from "../api/wire";
import { roundName, translated } from "./language";

const words = translated({
  en: {
    everyone: undefined,
    except_winners: "This round is for everyone but earlier winners.",
    tied: "This round is only for those who tied.",
  },
  ja: {
    everyone: undefined,
    except_winners: "この回は、これまでの当選者以外が参加できます。",
    tied: "この回は、同順位になった人だけが参加できます。",
  },
});

export function roundTitle(title: string, round: number): string {
  return round > 1 ? `${title} · ${roundName(round)}` : title;
}

/** Whom a round is for, unless it is for everyone. */
export function playersText({ players }: DrawView): string | undefined {
  return words()[players];
}
