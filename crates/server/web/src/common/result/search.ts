import variants from "./name-variants.txt?raw";

/** Each spelling of a character in names, such as 髙, with the usual one. */
const USUAL = new Map(
  variants.split("\n").flatMap((line) => [...line].map((form) => [form, [...line][0]] as const)),
);
const KATAKANA_TO_HIRAGANA = -0x60;

/** `text` without the differences that a searcher would not think of: case, width, kana, spelling. */
export function searchKey(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/\p{Script=Han}/gu, (form) => USUAL.get(form) ?? form)
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}
