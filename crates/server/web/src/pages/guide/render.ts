/** Turns a page of the manual into a module that gives its HTML. It runs when the pages are built. */

import { Marked, type RendererObject } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

/** The manual's pages that the guide has. `main.tsx` and the server's build.rs name them too. */
const PAGE = /^(hosting|server|fairness)(?:\.ja)?\.md(#.*)?$/;
const OTHER_PAGE = /^[^:]*\.md(#|$)/;
const SWITCH = /^(English|日本語)$/;

/** The static site shares this. `renderer` says where links lead, and may render more its own way. */
export function manualHtml(text: string, renderer: RendererObject): string {
  const markdown = new Marked(gfmHeadingId(), {
    renderer: {
      paragraph({ tokens }) {
        // The curtain has the language switch.
        const [only] = tokens;
        const isSwitch = tokens.length === 1 && only?.type === "link" && SWITCH.test(only.text);
        return isSwitch ? "" : false;
      },
      ...renderer,
    },
  });
  // A keyboard scrolls only what has the focus.
  return markdown.parse(text, { async: false }).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

export function guideModule(text: string): string {
  const html = manualHtml(text, {
    link({ href, tokens }) {
      const [, page, fragment = ""] = PAGE.exec(href) ?? [];
      const text = this.parser.parseInline(tokens);
      if (page) return `<a href="guide?page=${page}${fragment}">${text}</a>`;
      return OTHER_PAGE.test(href) ? text : false;
    },
  });
  // Every second part is a picture's path, whose import gives its address among the built files.
  const parts = html.split(/(?<=<img [^>]*src=")(pictures\/[^"]+)/);
  const imports = parts.flatMap((part, at) =>
    at % 2 === 1 ? `import picture${at} from ${JSON.stringify(`./${part}`)};` : [],
  );
  const pieces = parts.map((part, at) => (at % 2 === 1 ? `picture${at}` : JSON.stringify(part)));
  return `${imports.join("\n")}\nexport default [${pieces.join(", ")}].join("");`;
}
