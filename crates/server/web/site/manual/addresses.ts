/**
 * Where each of the project's files stands in the site's folder `manual/`.
 *
 * Every page is there twice, as `NAME.html` and `NAME.ja.html`, so that a reader keeps their
 * language of navigation without any script, even on a page that exists only in English.
 */

import { posix } from "node:path";
import { exists } from "./repository";

export const LANGUAGES = ["en", "ja"] as const;
export type Language = (typeof LANGUAGES)[number];

export function isPage(path: string): boolean {
  return path.endsWith(".md");
}

export function languageOf(page: string): Language {
  return page.endsWith(".ja.md") ? "ja" : "en";
}

/** The version of a page that a reader of this language gets. */
export function versionFor(page: string, language: Language): string {
  const english = page.replace(/\.ja\.md$/, ".md");
  const japanese = english.replace(/\.md$/, ".ja.md");
  return language === "ja" && exists(japanese) ? japanese : english;
}

export function htmlName(name: string, language: Language): string {
  return language === "ja" ? `${name}.ja.html` : `${name}.html`;
}

export function pageAddress(page: string, language: Language): string {
  const name = page.replace(/^docs\/|(\.ja)?\.md$/g, "").replaceAll("/", "-");
  return htmlName(name.toLowerCase(), language);
}

export function fileAddress(path: string): string {
  // A host would offer a file with no extension as a download.
  return path.replace(/^docs\//, "") + (posix.extname(path) ? "" : ".txt");
}

/** A link keeps the reader's language, unless the page that it names has a translation. */
export function linkAddress(path: string, language: Language): string {
  if (!isPage(path)) return fileAddress(path);
  // The translation has other anchors.
  return pageAddress(path, versionFor(path, language) === path ? language : languageOf(path));
}
