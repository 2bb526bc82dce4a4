/** The editors' grammar for `.game` files, run by the engine that VS Code uses. */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const ROOT = new URL("../../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const extension = JSON.parse(read("editors/vscode/package.json")).contributes;
const { path, scopeName } = extension.grammars[0];

const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
await oniguruma.loadWASM(readFileSync(wasm));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(read(`editors/vscode/${path}`), path),
}).loadGrammar(scopeName);

/** Each word of a line, with its scope. */
function scopes(line) {
  return grammar
    .tokenizeLine(line, null)
    .tokens.map((token) => [
      line.slice(token.startIndex, token.endIndex).trim(),
      token.scopes[1]?.replace(".gunbai", ""),
    ])
    .filter(([word]) => word);
}

test.each([
  ["state 山(n, xs: list) {", "山", "entity.name.function"],
  ["state 山(n, xs: list) {", "list", "support.type"],
  ["  chance 1/6: end score x1", "end", "constant.language.ending"],
  ["  chance 1/6: end score x1", "score", "keyword.control.offer"],
  ["  chance 1/6: end score x1", "x1", "variable.other"],
  ["  score += end - start", "score", "variable.other"],
  ["  score += end - start", "start", "variable.other"],
  ["start heap(0..=9)", "start", "storage.type"],
  ["start heap(0..=9)", "..=", "keyword.operator"],
  ['let s = "a # b" # move', '"a # b"', "string.quoted.double"],
  ['let s = "a # b" # move', "# move", "comment.line.number-sign"],
  ["let p = 0.35", "0.35", "constant.numeric"],
])("in `%s`, `%s` is %s", (line, word, scope) => {
  expect(scopes(line)).toContainEqual([word, scope]);
});

test("it knows every built-in function of the compiler", () => {
  const listed = read("crates/rules/src/check/calls.rs").match(/const BUILTINS[^=]*= \[([^\]]*)/);
  const names = listed[1].match(/\w+/g);
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) expect(scopes(`${name}(x)`)[0]).toEqual([name, "support.function"]);
});

test("only punctuation is left plain in the built-in games", () => {
  expect(JSON.parse(read(`editors/vscode/${extension.languages[0].configuration}`))).toBeTruthy();
  for (const file of readdirSync(new URL("crates/ask/games", ROOT))) {
    const tokens = read(`crates/ask/games/${file}`).split("\n").flatMap(scopes);
    const plain = tokens.filter(([, scope]) => !scope).map(([word]) => word);
    expect(plain.join(""), file).toMatch(/^[\s(){}[\],:;]*$/);
  }
});
