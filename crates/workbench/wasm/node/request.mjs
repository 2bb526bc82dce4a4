/**
 * The workbench's request that comes nearest to a command line. `node request.mjs ARGUMENTS` prints
 * it, with the game's input from its own.
 */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

export const ROOT = join(import.meta.dirname, "../../../..");

const VIEWS = {
  solve: "winner",
  odds: "odds",
  expect: "expect",
  dist: "distribution",
  dice: "distribution",
  table: "table",
  guess: "formula",
};
const FLAGS_WITH_VALUES =
  "set sweep of check digits mod say format percentile cut per given over plot time-limit memory-limit";
const OPTIONS = Object.fromEntries(
  FLAGS_WITH_VALUES.split(" ").map((name) => [name, { type: "string", multiple: true }]),
);

/** The text of a built-in game, or of a file in `folder`. */
export function rulesIn(folder, name) {
  const path = [join(folder, name), join(ROOT, "games", `${name}.game`)].find(existsSync);
  return path && readFileSync(path, "utf8");
}

/** Undefined if the workbench has no such question. It has no residues, and gives decimals for them. */
export function requestFor(args, input, rulesOf) {
  const { values, positionals } = parseArgs({
    args,
    options: OPTIONS,
    strict: false,
    allowPositionals: true,
  });
  const [command, game, ...positions] = positionals;
  if (!(command in VIEWS) || game === undefined) return undefined;
  const isDice = command === "dice";
  const rules = isDice ? [game, ...positions].join("\n") : rulesOf(game);
  if (rules === undefined) return undefined;
  const settings = (values.set ?? []).map((setting) => {
    const [name, value] = setting.split(/=(.*)/s);
    return { name, value };
  });
  const of = values.of?.[0] ?? (values.winner ? "winner" : "grundy");
  const question = {
    view: of === "best" ? "decisions" : VIEWS[command],
    position: isDice ? "" : positions.join("; "),
    sweep: (values.sweep ?? []).join("; "),
    of: of === "best" ? "expect" : of,
    accuracy: values.digits || values.mod ? "decimal" : "exact",
    minimise: values.min === true,
    formula: values.check?.[0] ?? "",
    per: values.per?.[0],
  };
  const program = { rules, settings, input, misere: values.misere === true };
  return { kind: "ask", program, question };
}

if (process.argv[1] === import.meta.filename) {
  const rulesOf = (name) => rulesIn(".", name);
  console.log(JSON.stringify(requestFor(process.argv.slice(2), readFileSync(0, "utf8"), rulesOf)));
}
