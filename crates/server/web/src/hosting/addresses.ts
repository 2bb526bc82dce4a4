/** Addresses and codes as people are to type them. */

/** A browser assumes HTTP for a bare IP address, and no slash at the end is needed. */
export function addressToType(url: string): string {
  return url.replace(/^http:\/\/(?=[\d.]+[:/])|\/$/g, "");
}

export function inFours(code: string): string {
  return code.replace(/.{4}(?=.)/g, "$& ");
}
