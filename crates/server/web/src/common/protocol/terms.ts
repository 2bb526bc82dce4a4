import { type Chain, chainHash, firstRoundFrom } from "./chain";
import { byteLength, type Format, hash } from "./hash";

export type Mode = "spin" | "classic";

export interface Prize {
  count: number;
  label: string;
}

export type Source =
  { kind: "dice"; count: number } | { kind: "drand"; chain: Chain; delay_seconds: number };

interface CommonTerms {
  id: string;
  title: string;
  hands: string;
  prizes: Prize[];
}

/** Format 1. */
export interface OpenedTerms extends CommonTerms {
  mode: Mode;
  opening_seconds: number;
}

/** Format 2. */
export interface SealedTerms extends CommonTerms {
  source: Source;
  /** Seconds since 1970. */
  closes_at: number | null;
}

export type Terms = OpenedTerms | SealedTerms;

export interface Opening {
  hand: string;
  salt: string;
}

export const OPENING_SECONDS = { least: 5, most: 600 } as const;
export const DICE = { least: 8, most: 32 } as const;
export const DELAY_SECONDS = { least: 3, most: 7 * 24 * 60 * 60 } as const;
export const MOST_TICKETS = 5_000_000;

export type LabelProblem = "empty" | "tooLong" | "forbidden";

/** Control characters, halves of surrogate pairs, and bidi overrides. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]/u;

/** What keeps `text` from being a title, a name or a prize. */
export function labelProblem(text: string): LabelProblem | undefined {
  if (text === "") return "empty";
  if (byteLength(text) > 200) return "tooLong";
  return FORBIDDEN.test(text) ? "forbidden" : undefined;
}

/** Whether there is nothing to see in it. The protocol allows such a name, but no door does. */
export function isBlank(text: string): boolean {
  return /^[\s\p{Default_Ignorable_Code_Point}\p{M}\u2800]*$/u.test(text);
}

/** Typed or pasted text as its writer sees it: contact lists wrap names in invisible controls. */
export function tidyLabel(text: string): string {
  return text.replace(/\s+/g, " ").split(FORBIDDEN).join("").trim();
}

export function isSealed<T extends Terms>(terms: T): terms is T & SealedTerms {
  return "source" in terms;
}

export function formatOf(terms: Terms): Format {
  return isSealed(terms) ? 2 : 1;
}

/** A value from outside turns every hand, as a spin does. */
export function modeOf(terms: Terms): Mode {
  return "mode" in terms ? terms.mode : "spin";
}

export function chainOf(terms: Terms): Chain | undefined {
  return isSealed(terms) && terms.source.kind === "drand" ? terms.source.chain : undefined;
}

export function closingTime(terms: Terms): number | undefined {
  return isSealed(terms) ? (terms.closes_at ?? undefined) : undefined;
}

/** The only round that a timed draw can name. */
export function timedRound(terms: Terms): number | undefined {
  if (!isSealed(terms) || terms.source.kind !== "drand" || terms.closes_at === null)
    return undefined;
  return firstRoundFrom(terms.source.chain, terms.closes_at, terms.source.delay_seconds);
}

/** The terms alone, out of anything that holds them. */
export function termsOf(draw: Terms): Terms {
  const { id, title, hands, prizes } = draw;
  return isSealed(draw)
    ? { id, title, hands, prizes, source: draw.source, closes_at: draw.closes_at }
    : { id, title, hands, prizes, mode: draw.mode, opening_seconds: draw.opening_seconds };
}

export function termsHash(terms: Terms): string {
  const { id, title, hands, prizes } = terms;
  const own = isSealed(terms)
    ? [terms.closes_at, terms.source.kind, ...sourceFields(terms.source)]
    : [terms.mode, terms.opening_seconds];
  const prizeFields = prizes.flatMap(({ count, label }) => [count, label]);
  return hash(formatOf(terms), "terms", [id, title, hands, ...own, ...prizeFields]);
}

function sourceFields(source: Source): (string | number | null)[] {
  return source.kind === "dice"
    ? [source.count, null]
    : [chainHash(source.chain), source.delay_seconds];
}

/** Gives commitments under `terms`, which it hashes once. */
export function committer(terms: Terms): (name: string, opening: Opening) => string {
  const [format, agreed] = [formatOf(terms), termsHash(terms)];
  return (name, { hand, salt }) => hash(format, "commit", [agreed, name, hand, salt]);
}

/** The prize for the seat at `index` of the ranking, counting from 0. */
export function prizeAt(prizes: Prize[], index: number): string | undefined {
  let given = 0;
  for (const { count, label } of prizes) {
    given += count;
    if (index < given) return label;
  }
  return undefined;
}
