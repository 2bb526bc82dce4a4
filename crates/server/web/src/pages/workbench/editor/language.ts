/** Colours and indentation. The engine says which words are keywords and functions. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Library } from "../protocol";

export const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const NAME_HERE = new RegExp(`^${NAME.source}`, "u");
export const DICE = /^(?:\d*d\d+|\d+d[f%])(?:!(?!=))?(?:(?:[kd][hl]?)\d*)?(?![\p{L}\p{N}_(])/iu;
const NUMBER = /^(?:0x[\da-f_]+|0b[01_]+|\d[\d_]*(?:\.\d[\d_]*)?)/i;

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faded)" },
  { tag: tags.keyword, color: "var(--keyword)", fontWeight: "600" },
  { tag: tags.atom, color: "var(--call)", fontWeight: "600" },
  { tag: [tags.number, tags.string], color: "var(--green)" },
  { tag: tags.standard(tags.variableName), color: "var(--builtin)" },
  { tag: tags.function(tags.variableName), color: "var(--call)" },
]);

export function ruleLanguage({ keywords, functions }: Library): Extension {
  const language = StreamLanguage.define<{ depth: number }>({
    startState: () => ({ depth: 0 }),
    token(stream, state) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^(?:"[^"]*"?|'[^']')/u)) return "string";
      if (stream.match(DICE)) return "atom";
      if (stream.match(NUMBER)) return "number";
      if (stream.match(NAME_HERE)) {
        const word = stream.current();
        if (keywords.includes(word)) return "keyword";
        if (stream.peek() !== "(") return null;
        return functions.includes(word) ? "variableName.standard" : "variableName.function";
      }
      const sign = stream.next() ?? "";
      if ("{[(".includes(sign)) state.depth += 1;
      if ("}])".includes(sign)) state.depth = Math.max(0, state.depth - 1);
      return null;
    },
    indent: ({ depth }, line, { unit }) => unit * Math.max(0, depth - Number(/^[}\])]/.test(line))),
    languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*[}\])]$/ },
  });
  return [language, syntaxHighlighting(COLOURS)];
}
