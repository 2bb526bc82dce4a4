/** The words around the manual's pages. */

import type { Language } from "./addresses";

const en = {
  manual: "Manual",
  about: "About gunbai",
  contents: "Contents",
  onThisPage: "On this page",
  skip: "Skip to the text",
  workbench: "Workbench",
  open: "Open in the workbench",
  otherLanguage: "日本語",
  untranslated: "This page is only in Japanese.",
};

export const WORDS: Record<Language, typeof en> = {
  en,
  ja: {
    manual: "マニュアル",
    about: "gunbai について",
    contents: "目次",
    onThisPage: "このページの内容",
    skip: "本文へ移動",
    workbench: "ワークベンチ",
    open: "ワークベンチで開く",
    otherLanguage: "English",
    untranslated: "このページは英語版のみです。",
  },
};
