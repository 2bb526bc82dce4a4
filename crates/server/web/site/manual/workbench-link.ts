/** Turns an example of the manual into a link that asks the workbench what its command asks. */

import { parseArgs } from "node:util";
import { linkTo } from "../../src/pages/workbench/link";
import type { Quantity, View } from "../../src/pages/workbench/protocol";
import type { Block } from "./blocks";

const VIEWS: Record<string, View> = {
  solve: "winner",
  table: "table",
  guess: "formula",
  odds: "odds",
  expect: "expect",
  dist: "distribution",
  dice: "distribution",
};
const QUANTITIES: Quantity[] = ["grundy", "winner", "odds", "expect"];
/** The flags that a link carries. */
const CARRIED = {
  check: { type: "string" },
  min: { type: "boolean" },
  misere: { type: "boolean" },
  of: { type: "string" },
  sweep: { type: "string", multiple: true },
} as const;
/** These only say how to print an answer. With any other flag, the workbench would give a different one. */
const PRINTING = {
  digits: { type: "string" },
  explain: { type: "boolean" },
  format: { type: "string" },
  moves: { type: "boolean" },
  "one-in": { type: "boolean" },
  percentile: { type: "string" },
  quiet: { type: "boolean", short: "q" },
  say: { type: "string" },
} as const;

/** The words of each command in a block, after `gunbai`. The manual quotes only with `'`. */
function commandsOf({ kind, text }: Block): string[][] {
  const lines = kind === "console" ? [...text.matchAll(/^\$ gunbai (.*)/gm)] : [];
  return lines.map(([, line = ""]) =>
    [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word),
  );
}

function fragmentFor(command: string[], rules: string, page: Block[]): string | undefined {
  const [args, inputFile] =
    command.at(-2) === "<" ? [command.slice(0, -2), command.at(-1)] : [command, undefined];
  const options = { ...CARRIED, ...PRINTING };
  const isKnown = (arg: string): boolean => !arg.startsWith("--") || arg.slice(2) in options;
  if (!args.every(isKnown)) return undefined;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [name = "", , ...positions] = positionals;
  // The workbench sweeps only a param, which a line of dice does not declare.
  if (!VIEWS[name] || (name === "dice" && values.sweep)) return undefined;
  const input = page.find(({ file }) => file === inputFile)?.text;
  const tableView = values.of === "decision" ? "decisions" : values.sweep ? "sweep" : "table";
  return linkTo(
    { rules, input, misere: values.misere },
    {
      view: name === "table" ? tableView : VIEWS[name],
      position: positions.join("; ") || undefined,
      sweep: values.sweep?.join("; "),
      of: QUANTITIES.find((quantity) => quantity === values.of),
      minimise: values.min,
      formula: values.check,
    },
  );
}

/**
 * From the top of the site. Rules open with the page's first command on their file, and a block that
 * starts with `gunbai dice` opens those dice. Undefined if the workbench cannot ask the same.
 */
export function workbenchLink(block: Block, page: Block[]): string | undefined {
  const isRules = block.kind === "game";
  const command = isRules
    ? page.flatMap(commandsOf).find(([, file]) => file === block.file)
    : commandsOf(block)[0];
  if (!command || (!isRules && command[0] !== "dice")) return undefined;
  const fragment = fragmentFor(command, isRules ? `${block.text}\n` : `${command[1]}`, page);
  return fragment && `workbench.html${fragment}`;
}
