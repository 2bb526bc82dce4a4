/** The engine's sentences in Japanese. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMPOSED } from "../src/pages/workbench/japanese/composed";
import { inJapanese, QUOTED } from "../src/pages/workbench/japanese/translate";

const CRATES = join(import.meta.dirname, "../../..");

/** Every string of the engine, with holes for its code and its arguments. */
function engineStrings() {
  const folders = ["ask", "chance", "game", "impartial", "rules", "workbench"];
  const files = folders.flatMap((name) => {
    const folder = join(CRATES, name, "src");
    const names = readdirSync(folder, { recursive: true }).filter((one) => one.endsWith(".rs"));
    return names.map((one) => readFileSync(join(folder, one), "utf8"));
  });
  const tokens = /\/\/[^\n]*|'(?:\\.|[^'\\])'|"((?:\\.|[^"\\])*)"/gs;
  const strings = files.flatMap((text) => [...text.matchAll(tokens)].map(([, one = ""]) => one));
  const withHoles = (text) =>
    text
      .replace(/\\\n\s*/g, "")
      .replace(/`[^`]+`/g, "``")
      .replace(/\{[^}]*\}/g, "{}");
  return new Set(strings.map(withHoles));
}

test("each key is still a sentence of the engine", () => {
  const said = engineStrings();
  expect(Object.keys(QUOTED).filter((key) => !said.has(key))).toEqual([]);
});

test("each key finds its own translation, which keeps every part", () => {
  for (const [key, japanese] of Object.entries({ ...QUOTED, ...COMPOSED })) {
    const parts = [];
    const english = key.replace(/``|\{\}/g, (hole) => {
      parts.push(hole === "{}" ? `<${parts.length}>` : `\`c${parts.length}\``);
      return parts.at(-1);
    });
    expect(inJapanese(english), key).toBe(japanese.replace(/\$(\d+)/g, (_, at) => parts[at - 1]));
    for (const part of parts) expect(inJapanese(english), key).toContain(part);
  }
});

test("parts are translated in turn, but code and unknown sentences are not", () => {
  expect(inJapanese("expected an int, found a list")).toBe("整数が必要ですが、リストがあります");
  expect(inJapanese("nothing is called `a list $1` here")).toContain("`a list $1`");
  expect(inJapanese("a sentence that nobody has written")).toBeUndefined();
});
