import type { Board, CeremonyView, DrawView } from "../api/wire";
import { placeName, translated } from "../ui/language";

export const boardWords = translated<Record<Board, string>>({
  en: { winners: "Winners", ranking: "Ranking", teams: "Teams" },
  ja: { winners: "当選者", ranking: "番付", teams: "チーム" },
});

/** In a round without prizes, that of the place that stands in for one. */
export function prizeName(draw: DrawView, ceremony: CeremonyView, prize: number): string {
  const place = ceremony.prizes[prize]?.place;
  return place ? placeName(place) : (draw.prizes[prize]?.label ?? "");
}
