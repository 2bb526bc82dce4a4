/** The site's folder `manual/`: the README, and every file that links lead to from there. */

import { fileAddress, isPage, LANGUAGES, pageAddress, versionFor } from "./addresses";
import { article } from "./article";
import { README } from "./contents";
import { articleSheet, contentsSheet, laidOut } from "./layout";
import { readBytes } from "./repository";

/** By their paths from the top of the site. It fails if a link names a file that does not exist. */
export function manualFiles(template: string): Map<string, string | Uint8Array> {
  const files = new Map<string, string | Uint8Array>();
  for (const language of LANGUAGES) {
    const index = contentsSheet(language);
    files.set(`manual/${index.address(language)}`, laidOut(template, index, language));
    // The loop goes on to the pages that it adds.
    const pages = new Set([versionFor(README, language)]);
    for (const page of pages) {
      const { html, linked } = article(page, language);
      const sheet = articleSheet(page, html);
      files.set(`manual/${pageAddress(page, language)}`, laidOut(template, sheet, language));
      for (const path of linked) {
        if (isPage(path)) pages.add(versionFor(path, language));
        else files.set(`manual/${fileAddress(path)}`, readBytes(path));
      }
    }
  }
  return files;
}
