/** One Markdown file of the project as HTML, with its links turned into addresses on the site. */

import { posix } from "node:path";
import { manualHtml } from "../../src/pages/guide/render";
import { type Language, linkAddress } from "./addresses";
import { blockOf, blocksOf } from "./blocks";
import { codeHtml } from "./code";
import { readText } from "./repository";
import { workbenchLink } from "./workbench-link";

export interface Article {
  html: string;
  /** The project's files that it links to or shows. */
  linked: string[];
}

const HAS_SCHEME = /^[a-z]+:/;

export function article(page: string, language: Language): Article {
  const linked: string[] = [];
  const onSite = (address: string): string => {
    const [target = "", anchor] = address.split("#");
    if (!target || HAS_SCHEME.test(target)) return address;
    const path = posix.join(posix.dirname(page), target);
    linked.push(path);
    return linkAddress(path, language) + (anchor ? `#${anchor}` : "");
  };
  const markdown = readText(page);
  const blocks = blocksOf(markdown);
  const html = manualHtml(markdown, {
    code({ lang = "", text }) {
      const block = blockOf(lang, text);
      const link = workbenchLink(block, blocks);
      return codeHtml(block, language, link && `../${link}`);
    },
  });
  // Pictures with a size are written as HTML, so this goes by tags and not by Markdown's links. It
  // leaves out the links to the workbench, which start with another attribute.
  return { html: html.replace(/(?<=<a href="|<img src=")[^"]+/g, onSite), linked };
}
