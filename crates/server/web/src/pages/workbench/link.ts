/**
 * The rules and the question in a link's fragment, as in `#v=1&rules=3d6&view=distribution`. A long
 * one is `#v=1&z=…`, which holds the same fields, deflated and in URL-safe base 64. Links outlive
 * releases, so a field keeps its meaning for as long as the version stays.
 */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Accuracy, Program, Quantity, Question, Seat, View } from "./protocol";
import { type Chances, type Changes, newWork, type Work, withChanges } from "./state/work";

const VERSION = 1;
/** Up to here a link is left readable, which is worth more than a few characters. */
const LONGEST_PLAIN = 200;
/** Rules have at most 1 MiB, and escapes can triple that. A short link could inflate to far more. */
const MOST_BYTES = 8 << 20;

/** Lists all of a type's values, and does not compile if one is left out. */
function all<Name extends string>(names: Record<Name, 0>): Name[] {
  return Object.keys(names) as Name[];
}

const VIEWS = all<View>({
  winner: 0,
  odds: 0,
  expect: 0,
  distribution: 0,
  table: 0,
  sweep: 0,
  decisions: 0,
  formula: 0,
  play: 0,
});
const QUANTITIES = all<Quantity>({ grundy: 0, winner: 0, odds: 0, expect: 0 });
const ACCURACIES = all<Accuracy>({ auto: 0, exact: 0, decimal: 0, residue: 0 });
const CHANCES = all<Chances>({ normal: 0, at_least: 0, at_most: 0 });
const SEATS = all<Seat>({ first: 0, second: 0, both: 0 });

export class LinkError extends Error {
  constructor(readonly reason: "broken" | "newer") {
    super(reason);
  }
}

/** A fragment, with its `#`, that opens these rules. What `question` leaves out takes its default. */
export function linkTo(
  program: Partial<Program>,
  { view, play, ...changes }: Partial<Question & Pick<Work, "chances">> = {},
): string {
  const { rules = "", settings = [], input, misere } = program;
  const fields = new URLSearchParams({ rules });
  for (const { name, value } of settings) fields.append("set", `${name}=${value}`);
  if (input) fields.set("input", input);
  if (misere) fields.set("misere", "true");
  if (view) fields.set("view", view);
  for (const [name, value] of Object.entries(changes))
    if (value !== undefined && value !== null) fields.set(name, `${value}`);
  if (play && view === "play") {
    fields.set("side", play.user);
    fields.set("seed", `${play.seed}`);
    if (play.moves.length > 0) fields.set("moves", play.moves.join("-"));
  }
  // Chat programs take an asterisk for emphasis, and leave a last full stop out of the link.
  const plain = `${fields}`.replaceAll("*", "%2A").replace(/\.$/, "%2E");
  const packed = plain.length > LONGEST_PLAIN ? `z=${pack(plain)}` : plain;
  return `#v=${VERSION}&${packed.length < plain.length ? packed : plain}`;
}

export function linkOfWork(work: Work): string {
  const { source, view, changes, minimise, chances, playing } = work;
  const unusual = { ...(minimise && { minimise }), ...(chances !== "normal" && { chances }) };
  return linkTo(source, { view, ...(view && changes[view]), ...unusual, play: playing });
}

/** Undefined if the fragment is no link to rules. Throws a `LinkError` if it cannot be read. */
export function readLink(fragment: string): Work | undefined {
  const outer = new URLSearchParams(fragment.replace(/^#/, ""));
  if (!["v", "z", "rules"].some((name) => outer.has(name))) return undefined;
  const version = Number(outer.get("v"));
  if (version !== VERSION) throw new LinkError(version > VERSION ? "newer" : "broken");
  const packed = outer.get("z");
  const fields = packed === null ? outer : new URLSearchParams(unpack(packed));

  const text = (name: string, form = /^/): string | undefined => {
    const value = fields.get(name) ?? undefined;
    return value === undefined || form.test(value) ? value : broken();
  };
  const oneOf = <Name extends string>(name: string, names: Name[]): Name | undefined =>
    fields.has(name) ? (names.find((one) => one === fields.get(name)) ?? broken()) : undefined;
  const flag = (name: string): boolean | undefined =>
    fields.has(name) ? oneOf(name, ["true", "false"]) === "true" : undefined;

  const settings = fields.getAll("set").map((setting) => {
    const [, name = broken(), value = ""] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    return { name, value };
  });
  const rules = text("rules") ?? broken();
  const work = newWork({ rules, settings, input: text("input"), misere: flag("misere") });
  const view = oneOf("view", VIEWS);
  const given = Object.entries({
    position: text("position"),
    sweep: text("sweep"),
    per: text("per"),
    formula: text("formula"),
    of: oneOf("of", QUANTITIES),
    accuracy: oneOf("accuracy", ACCURACIES),
  } satisfies Record<keyof Changes, unknown>).filter(([, value]) => value !== undefined);
  const playing = {
    user: oneOf("side", SEATS) ?? work.playing.user,
    seed: Number(text("seed", /^\d{1,10}$/) ?? work.playing.seed) >>> 0,
    moves: text("moves", /^\d+(-\d+)*$/)?.split("-") ?? [],
    from: "",
  };
  return {
    ...(view ? withChanges(work, view, Object.fromEntries(given)) : work),
    minimise: flag("minimise") ?? work.minimise,
    chances: oneOf("chances", CHANCES) ?? work.chances,
    playing,
  };
}

function broken(): never {
  throw new LinkError("broken");
}

function pack(text: string): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(text)), true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpack(packed: string): string {
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const inflated = inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) });
    return inflated.length < MOST_BYTES ? strFromU8(inflated) : broken();
  } catch {
    return broken();
  }
}
