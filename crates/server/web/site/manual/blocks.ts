/** The fenced blocks of a page of the manual, read as the tests of its examples read them. */

export interface Block {
  /** As in `game` or `console`. */
  kind: string;
  /** The name to save it under, or empty. */
  file: string;
  text: string;
}

export function blockOf(marker: string, text: string): Block {
  const [kind = "", file = ""] = marker.split(" ");
  return { kind, file, text };
}

export function blocksOf(markdown: string): Block[] {
  const found = [...markdown.matchAll(/^```(.+)\n([\s\S]*?)\n```$/gm)];
  return found.map(([, marker = "", text = ""]) => blockOf(marker, text));
}
