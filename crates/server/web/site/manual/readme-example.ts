/** The front page shows the README's examples, since the tests run those. */

import type { Language } from "./addresses";
import { blocksOf } from "./blocks";
import { codeHtml } from "./code";
import { README } from "./contents";
import { readText } from "./repository";
import { workbenchLink } from "./workbench-link";

/** The rules that the README saves as `file`, and the commands under them, as HTML. */
export function readmeExample(file: string): Record<Language, string> {
  const blocks = blocksOf(readText(README));
  const at = blocks.findIndex((block) => block.file === file);
  const [rules, session] = [blocks[at], blocks[at + 1]];
  const link = rules && workbenchLink(rules, blocks);
  if (!rules || !session || !link) throw new Error(`${README} has no example ${file}`);
  const html = (language: Language): string =>
    codeHtml(rules, language, link) + codeHtml(session, language);
  return { en: html("en"), ja: html("ja") };
}
