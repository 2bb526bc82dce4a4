/** A whole number as a Japanese keyboard may type it; NaN for anything else. */
export function readCount(text: string): number {
  const digits = text
    .normalize("NFKC")
    .replace(/,(?=\d{3}\b)/g, "")
    .trim();
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}
