const KATAKANA_TO_HIRAGANA = -0x60;

/** `text` without the differences that a searcher would not think of: case, width, kana, spaces. */
export function searchKey(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}
