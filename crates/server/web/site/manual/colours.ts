/** Colours the manual's code. Rules go by the editors' grammar, so that no second one is kept. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { escaped } from "./escape";
import { readText } from "./repository";

const GRAMMAR = "editors/vscode/syntaxes/gunbai.tmLanguage.json";
/** The first part of a scope's name is a class in `code.css`. */
const COLOURED = /^(comment|string|storage|keyword(?!\.operator\.gunbai)|constant|entity|support)/;

const engine = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
await oniguruma.loadWASM(readFileSync(engine));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => null,
}).addGrammar(textmate.parseRawGrammar(readText(GRAMMAR), GRAMMAR));

function span(kind: string | undefined, text: string): string {
  return kind ? `<span class="code-${kind}">${escaped(text)}</span>` : escaped(text);
}

export function colouredRules(rules: string): string {
  const coloured = (line: string): string[] =>
    grammar
      .tokenizeLine(line, null)
      .tokens.map(({ scopes, startIndex, endIndex }) =>
        span(COLOURED.exec(scopes[1] ?? "")?.[1], line.slice(startIndex, endIndex)),
      );
  return rules.replace(/.+/g, (line) => coloured(line).join(""));
}

/** Sets what is typed at a prompt, in a shell or in Python, apart from what is printed. */
export function colouredSession(session: string): string {
  return session.replace(/.+/g, (line) => {
    const [, prompt, typed = ""] = /^(\$ |>>> |\.\.\. )(.*)/.exec(line) ?? [];
    return prompt ? span("prompt", prompt) + span("typed", typed) : escaped(line);
  });
}
