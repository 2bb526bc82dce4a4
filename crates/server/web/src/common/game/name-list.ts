import { grouped, translated } from "../ui/language";

const words = translated({
  en: { honorific: "", comma: ", ", more: (count: string) => ` and ${count} more` },
  ja: { honorific: "さん", comma: "、", more: (count: string) => ` ほか${count}人` },
});

export function nameList(names: string[], most = 6): string {
  const shown = names.length > most ? names.slice(0, most - 1) : names;
  const rest = names.length - shown.length;
  return shown.map(isolated).join(words().comma) + (rest > 0 ? words().more(grouped(rest)) : "");
}

/** A name with letters that are written right to left would reorder the sentence around it. */
function isolated(name: string): string {
  return /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/.test(name)
    ? `\u2068${name}\u2069`
    : name;
}

/** For a sentence that speaks to them, or of their fault. */
export function politeList(names: string[], most?: number): string {
  return nameList(
    names.map((name) => name + words().honorific),
    most,
  );
}
