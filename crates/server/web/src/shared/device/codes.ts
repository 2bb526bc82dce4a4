/** Codes as people read and type them. */

/** A code as a Japanese keyboard may type it, made fit for a header. */
export function readCode(typed: string): string {
  return typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, "");
}

export function inFours(code: string): string {
  return code.replace(/.{4}(?=.)/g, "$& ");
}
