/** Fills `template.html`: puts a page's text between the curtain and the navigation. */

import { htmlName, type Language, languageOf, pageAddress, versionFor } from "./addresses";
import { contents, type Entry, README } from "./contents";
import { WORDS } from "./words";

interface Sheet {
  /** Its file's name for a reader of each language. */
  address(language: Language): string;
  html: string;
  textLanguage: Language;
}

export function articleSheet(page: string, html: string): Sheet {
  return {
    address: (language) => pageAddress(page, language),
    html,
    textLanguage: languageOf(page),
  };
}

export function contentsSheet(language: Language): Sheet {
  const item = ({ page, title, summary }: Entry): string =>
    `<li><a href="${pageAddress(page, language)}"><strong>${title}</strong> <span class="hint">${summary}</span></a></li>`;
  const groups = contents(language).map(
    ({ reader, entries }) =>
      `<h2>${reader}</h2><ul class="entries">${entries.map(item).join("")}</ul>`,
  );
  return {
    address: (language) => htmlName("index", language),
    html: `<h1>${WORDS[language].manual}</h1>${groups.join("\n")}`,
    textLanguage: language,
  };
}

/** Links to the second-level headings. */
function sections({ html, textLanguage }: Sheet): string {
  const items = [...html.matchAll(/<h2 id="([^"]+)">(.*?)<\/h2>/g)].map(
    ([, id, heading]) => `<li><a href="#${id}">${heading}</a></li>`,
  );
  return items.length > 1 ? `<ul lang="${textLanguage}">${items.join("")}</ul>` : "";
}

function navigation(sheet: Sheet, language: Language): string {
  const item = ({ page, title }: Omit<Entry, "summary">): string => {
    const address = pageAddress(page, language);
    const current = address === sheet.address(language) ? ' aria-current="page"' : "";
    return `<li><a href="${address}"${current}>${title}</a></li>`;
  };
  const about = item({ page: versionFor(README, language), title: WORDS[language].about });
  const groups = contents(language).map(
    ({ reader, entries }) => `<h2>${reader}</h2><ul>${entries.map(item).join("")}</ul>`,
  );
  return `<ul>${about}</ul>${groups.join("\n")}`;
}

export function laidOut(template: string, sheet: Sheet, language: Language): string {
  const words = WORDS[language];
  const other = language === "ja" ? "en" : "ja";
  const outline = sections(sheet);
  const note = `<p class="hint" lang="${language}">${words.untranslated}</p>`;
  const slots: Record<string, string> = {
    ...words,
    other,
    otherAddress: sheet.address(other),
    contentsAddress: htmlName("index", language),
    textLanguage: sheet.textLanguage,
    title: /<h1.*?>(.*?)<\/h1>/.exec(sheet.html)?.[1]?.replace(/<.*?>/g, "") ?? words.manual,
    navigation: navigation(sheet, language),
    outline:
      outline &&
      `<nav class="side outline" aria-label="${words.onThisPage}"><h2>${words.onThisPage}</h2>${outline}</nav>`,
    text: (sheet.textLanguage === language ? "" : note) + sheet.html,
  };
  return template
    .replace('<html lang="en">', `<html lang="${language}">`)
    .replace(/@(\w+)@/g, (slot, name: string) => slots[name] ?? slot);
}
