/** The manual's pages for hosts, built in because a venue may have no internet. */

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { language } from "../../common/ui/language";
import { showPage } from "../../common/ui/page";
import "./guide.css";

const DOCS = "../../../docs/";
/** The server's build.rs names these too. */
const texts = import.meta.glob<string>("../../../docs/{hosting,hosting.ja,server,fairness}.md", {
  eager: true,
  query: "?raw",
  import: "default",
});
const pictures = import.meta.glob<string>("../../../docs/pictures/*", {
  eager: true,
  import: "default",
});
const markdown = new Marked(gfmHeadingId());

function toHtml(text: string): string {
  const page = new DOMParser().parseFromString(
    markdown.parse(text, { async: false }),
    "text/html",
  ).body;
  for (const image of page.querySelectorAll("img")) {
    image.src = pictures[DOCS + image.getAttribute("src")] ?? "";
  }
  for (const link of page.querySelectorAll("a")) {
    const [file, fragment = ""] = (link.getAttribute("href") ?? "").split(/(?=#)/);
    if (!file?.endsWith(".md")) continue;
    // The curtain has the language switch.
    if (link.parentElement?.childNodes.length === 1 && file.startsWith("hosting")) link.remove();
    else if (texts[DOCS + file]) link.href = `guide?page=${file.split(".")[0]}${fragment}`;
    else link.replaceWith(...link.childNodes);
  }
  for (const wide of page.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
  return page.innerHTML;
}

function Guide(): VNode {
  const name = new URLSearchParams(location.search).get("page") ?? "hosting";
  const inOwnLanguage = texts[`${DOCS}${name}.${language()}.md`];
  const text = inOwnLanguage ?? texts[`${DOCS}${name}.md`] ?? texts[`${DOCS}hosting.md`] ?? "";
  useLayoutEffect(() => {
    document.title = `${document.querySelector("h1")?.textContent} · gunbai`;
    const pictured = [...document.images].map((image) => image.decode());
    Promise.allSettled(pictured).then(() =>
      document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView(),
    );
  }, [text]);
  return (
    <main
      class="sheet guide"
      lang={inOwnLanguage ? language() : "en"}
      dangerouslySetInnerHTML={{ __html: toHtml(text) }}
    />
  );
}

showPage(Guide);
