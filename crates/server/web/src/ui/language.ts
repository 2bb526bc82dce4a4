import { Slot } from "../device/storage";

type Language = "en" | "ja";

const chosen = new Slot<Language>("language");
let current: Language = chosen.get() ?? preferred();

function preferred(): Language {
  const known = navigator.languages.find((tag) => /^(en|ja)\b/i.test(tag));
  return known?.toLowerCase().startsWith("ja") ? "ja" : "en";
}

export function language(): Language {
  return current;
}

export function switchLanguage(): void {
  current = current === "ja" ? "en" : "ja";
  chosen.set(current);
}

/** Gives the words of the current language. The compiler sees to it that neither lacks any. */
export function translated<Words>(words: { en: Words; ja: NoInfer<Words> }): () => Words {
  return () => words[current];
}

const grouping = new Intl.NumberFormat("en");

/** With thousands marks, which are the same in both languages. */
export function grouped(number: number | bigint | string): string {
  return grouping.format(BigInt(number));
}

export function signed(score: bigint | string): string {
  return (BigInt(score) > 0n ? "+" : "") + grouped(score).replace("-", "−");
}

/** English only: `1 player`, `2,000 players`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function placeName(place: number): string {
  if (current === "ja") return `${grouped(place)}位`;
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return grouped(place) + ((!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

export function roundName(round: number): string {
  return current === "ja" ? `第${round}回` : `Round ${round}`;
}

/** From seconds since 1970. */
export function dateAndTime(seconds: number): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(1000 * seconds).toLocaleString(current, style);
}

/** A whole number as a Japanese keyboard may type it; NaN for anything else. */
export function readCount(text: string): number {
  const digits = text
    .normalize("NFKC")
    .replace(/,(?=\d{3}\b)/g, "")
    .trim();
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}
