import type { PersonSeat } from "../api/wire";
import { markWords } from "../result/marks";
import { placeName, reserveName, roundName, teamName, translated } from "../ui/language";

const words = translated({
  en: { joined: "joined", void: "void", tieBreak: "tie-break" },
  ja: { joined: "参加済み", void: "不成立", tieBreak: "決定戦" },
});

/** What became of a person's seat, but for its prize. */
export function seatSummary({ round, result }: PersonSeat): string {
  const name = `${roundName(round.number)}${round.tie_of ? ` (${words().tieBreak})` : ""}`;
  if (!result) return `${name}: ${round.phase === "void" ? words().void : words().joined}`;
  const facts = round.tie_of
    ? [placeName(result.place)]
    : [
        placeName(result.final_place),
        result.absent && markWords().absent,
        result.reserve && reserveName(result.reserve),
        result.team && teamName(result.team),
      ];
  return `${name}: ${facts.filter(Boolean).join(", ")}`;
}

/** A tie-break's prizes are those of its round. */
export function prizeOf({ round, result }: PersonSeat): string | undefined {
  return round.tie_of ? undefined : (result?.prize ?? undefined);
}
