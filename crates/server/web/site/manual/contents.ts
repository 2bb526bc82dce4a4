/** The manual's pages, grouped by reader. The tables of the README own that list. */

import { Marked } from "marked";
import { type Language, versionFor } from "./addresses";
import { readText } from "./repository";

export const README = "README.md";

export interface Entry {
  page: string;
  /** This and the summary are HTML. */
  title: string;
  summary: string;
}

export interface Group {
  reader: string;
  entries: Entry[];
}

/** A group is a third-level heading, and the table of links under it. */
export function contents(language: Language): Group[] {
  const markdown = new Marked();
  const html = (text = ""): string => markdown.parseInline(text, { async: false });
  const readme = readText(versionFor(README, language));
  return [...readme.matchAll(/^### (.*)\n\n((?:\|.*\n)+)/gm)].map(([, reader, table = ""]) => ({
    reader: html(reader),
    entries: [...table.matchAll(/^\| \[(.*?)\]\((.*?)\) \| (.*) \|$/gm)].map(
      ([, title, page = "", summary]) => ({ page, title: html(title), summary: html(summary) }),
    ),
  }));
}
