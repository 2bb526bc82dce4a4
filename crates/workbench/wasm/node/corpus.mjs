/**
 * The project's games and questions, as requests. Each source yields a name and a request. An
 * `outline` request stands for all the questions that the workbench then offers.
 */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, requestFor, rulesIn } from "./request.mjs";

const CASES = "crates/gunbai/tests/cases";

function* files(folder, ending) {
  for (const file of readdirSync(join(ROOT, folder), { recursive: true }).sort()) {
    const name = join(folder, file);
    if (file.endsWith(ending)) yield [name, readFileSync(join(ROOT, name), "utf8")];
  }
}

function outline(rules) {
  return { kind: "outline", program: { rules } };
}

function* games(folder) {
  for (const [name, rules] of files(folder, ".game")) yield [name, outline(rules)];
}

function* cases() {
  for (const [file, json] of files(CASES, "cases.json")) {
    const rulesOf = (name) => rulesIn(join(ROOT, dirname(file)), name);
    for (const { args, stdin = "" } of JSON.parse(json)) {
      // The cases of formulas leave out their command.
      const line = args[0].endsWith(".game") ? ["guess", ...args] : args;
      yield [`${file}: ${line.join(" ")}`, requestFor(line, stdin, rulesOf)];
    }
  }
}

/** As the test of the manual reads it. */
function* manual() {
  const readme = ["README.md", readFileSync(join(ROOT, "README.md"), "utf8")];
  for (const [page, text] of [readme, ...files("docs", ".md")]) {
    const saved = new Map();
    const rulesOf = (name) => saved.get(name) ?? rulesIn(ROOT, name);
    for (const [, marker, body] of text.matchAll(/^```(.*)\n([\s\S]*?)^```/gm)) {
      saved.set(marker.split(" ")[1], body);
      for (const [, command, input] of body.matchAll(/^\$ gunbai (.*?)(?: < (\S+\.txt))?$/gm)) {
        const words = command.match(/(?:'[^']*'|\S)+/g).map((word) => word.replaceAll("'", ""));
        yield [`${page}: ${command}`, requestFor(words, saved.get(input ?? "") ?? "", rulesOf)];
      }
    }
  }
}

/** The games that stand whole in the strings of tests, many of which are faulty on purpose. */
function* strings() {
  const seen = new Set();
  for (const folder of ["crates/gunbai/tests/cli/games", "crates/ask/tests"]) {
    for (const [file, source] of files(folder, ".rs")) {
      for (const { 1: text, index } of source.matchAll(/"((?:[^"\\]|\\[\s\S])*)"/g)) {
        const name = text.match(/\bstate (\w+)\(([^)]*)\)/);
        if (!name || text.includes("{{") || seen.has(text)) continue;
        seen.add(text);
        const rules = text.replaceAll("\\n", "\n").replaceAll('\\"', '"');
        // Most tests give the position apart from the rules.
        const values = name[2].split(",").filter(Boolean);
        const start = values.map((param) => (param.includes("list") ? "[3, 2]" : "7")).join(", ");
        const whole = /\bstart /.test(rules) ? rules : `${rules}\nstart ${name[1]}(${start})`;
        yield [`${file}:${source.slice(0, index).split("\n").length}`, outline(whole)];
      }
    }
  }
}

export const SOURCES = {
  library: () => games("crates/ask/games"),
  cases,
  manual,
  files: () => games(CASES),
  strings,
  bench: () => games("bench"),
};
