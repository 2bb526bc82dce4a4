/**
 * The engine's sentences in Japanese. The engine speaks only English, so the files beside this one
 * look a sentence up by its English, as gettext does. In a key, two backticks stand for any code and
 * `{}` for any words, which are translated in turn. `$1` is the first of those, of either kind.
 */

import { ANSWERS } from "./answers";
import { CHECKS } from "./checks";
import { COMPOSED } from "./composed";
import { FAULTS } from "./faults";
import { SYNTAX } from "./syntax";

/** A longer sentence is mostly the user's own text, and would be slow to match. */
const LONGEST = 600;
const HOLES = /``|\{\}/g;

/** Each key is a string of the engine's source, and a test holds them to that. */
export const QUOTED: Record<string, string> = { ...SYNTAX, ...CHECKS, ...FAULTS, ...ANSWERS };

let entries: [pattern: RegExp, japanese: string][] | undefined;

function patternOf(key: string): RegExp {
  const escaped = key.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  return new RegExp(
    `^${escaped.replace(HOLES, (hole) => (hole === "{}" ? "(.+?)" : "(`[^`]+`)"))}$`,
  );
}

/** Where several keys fit, the one that says the most is meant. */
function weightOf(key: string): number {
  return key.replaceAll("{}", "").length;
}

/** Undefined for a sentence that has no translation. */
export function inJapanese(english: string): string | undefined {
  if (english.length > LONGEST) return undefined;
  entries ??= Object.entries({ ...QUOTED, ...COMPOSED })
    .sort(([a], [b]) => weightOf(b) - weightOf(a))
    .map(([key, japanese]) => [patternOf(key), japanese]);
  for (const [pattern, japanese] of entries) {
    const parts = pattern.exec(english);
    if (parts)
      return japanese.replace(/\$(\d+)/g, (_, at) => partInJapanese(parts[Number(at)] ?? ""));
  }
  return undefined;
}

function partInJapanese(part: string): string {
  return /^`[^`]+`$/.test(part) ? part : (inJapanese(part) ?? part);
}
