import { autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import type { Declared, Library } from "../protocol";
import { DICE, NAME } from "./language";

const WORD = /[\p{L}\p{N}_]*/u;
const WHOLE_NAME = new RegExp(`^${NAME.source}$`, "u");

/** `declared` gives the names of the last rules that compiled. */
export function completion(
  { keywords, functions }: Library,
  declared: () => Declared[],
): Extension {
  const builtIn: Completion[] = [
    ...keywords.map((label) => ({ label })),
    ...functions.map((label) => ({ label, detail: "(…)" })),
  ];
  const source: CompletionSource = (context) => {
    const word = context.matchBefore(WORD);
    if (!word || context.matchBefore(/#.*/)) return null;
    // Enter after `d6`, or after a variable of one letter, must start a new line.
    const isBegun = word.text.length > 1 && WHOLE_NAME.test(word.text) && !DICE.test(word.text);
    if (!isBegun && !context.explicit) return null;
    const own = declared().map(({ name, arguments: names }) => ({
      label: name,
      detail: names ? `(${names.join(", ")})` : undefined,
      boost: 1,
    }));
    const options = [...own, ...builtIn].filter(({ label }) => label.startsWith(word.text));
    const isWhole = options.some(({ label }) => label === word.text);
    return isWhole && !context.explicit ? null : { from: word.from, options };
  };
  return autocompletion({ override: [source], icons: false });
}
