import type { DrawView } from "../api/wire";
import { placeName, roundName, translated } from "./language";

const words = translated({
  en: {
    except_winners: "This round is for everyone but earlier winners.",
    tied: (round: string, place: string) =>
      `This round is only for those who tied for ${place} in ${round}.`,
    limited: (who = "some of the list") => `It is only for ${who}.`,
  },
  ja: {
    except_winners: "この回は、これまでの当選者以外が対象です。",
    tied: (round: string, place: string) =>
      `この回は、${round}で同じ${place}になった人だけが対象です。`,
    limited: (who = "名簿の一部") => `${who}の人が対象です。`,
  },
});

export function roundTitle(title: string, round: number): string {
  return round > 1 ? `${title} · ${roundName(round)}` : title;
}

/** Whom a round is for, unless it is for everyone. Only a host's page knows `onlyFor`. */
export function playersText(
  { players, limited, tie_of }: DrawView,
  onlyFor?: string,
): string | undefined {
  if (tie_of) return words().tied(roundName(tie_of.round), placeName(tie_of.place));
  const lines = [
    players === "except_winners" && words().except_winners,
    limited && words().limited(onlyFor),
  ];
  return lines.filter(Boolean).join(" ") || undefined;
}

/** Whether everyone on the list has a seat, whether they throw or not. */
export function seatsEveryone(draw: DrawView): boolean {
  return "seating" in draw && (draw.seating === "everyone" || draw.seating === "list_only");
}

/** Whether, beyond that, nobody is asked to throw. */
export function isListOnly(draw: DrawView): boolean {
  return "seating" in draw && draw.seating === "list_only";
}

/** Whether the last round's players have seats without throwing again. */
export function isCarried(draw: DrawView): boolean {
  return "seating" in draw && draw.seating === "carried";
}
