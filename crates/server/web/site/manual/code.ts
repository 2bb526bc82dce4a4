/** A block of code as HTML. */

import type { Language } from "./addresses";
import type { Block } from "./blocks";
import { colouredRules, colouredSession } from "./colours";
import { escaped } from "./escape";
import { WORDS } from "./words";

const COLOURS: Record<string, (text: string) => string> = {
  game: colouredRules,
  console: colouredSession,
  pycon: colouredSession,
};

/** `workbench` is the address that opens the block there, if it has one. */
export function codeHtml(
  { kind, file, text }: Block,
  language: Language,
  workbench?: string,
): string {
  const link = workbench
    ? `<a lang="${language}" href="${escaped(workbench)}">${WORDS[language].open}</a>`
    : "";
  const caption =
    file || link ? `<figcaption><span>${escaped(file)}</span>${link}</figcaption>` : "";
  const code = (COLOURS[kind] ?? escaped)(text);
  return `<figure class="code">${caption}<pre tabindex="0"><code>${code}</code></pre></figure>\n`;
}
