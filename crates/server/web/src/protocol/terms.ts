import { byteLength, hash } from "./hash";

export type Mode = "spin" | "classic";

export interface Prize {
  count: number;
  label: string;
}

export interface Terms {
  id: string;
  title: string;
  hands: string;
  mode: Mode;
  opening_seconds: number;
  prizes: Prize[];
}

export interface Opening {
  hand: string;
  salt: string;
}

export const OPENING_SECONDS = { least: 5, most: 600 } as const;

export type LabelProblem = "empty" | "tooLong" | "forbidden";

/** Control characters, halves of surrogate pairs, and bidi overrides. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]/u;

/** What keeps `text` from being a title, a name or a prize. */
export function labelProblem(text: string): LabelProblem | undefined {
  if (text === "") return "empty";
  if (byteLength(text) > 200) return "tooLong";
  return FORBIDDEN.test(text) ? "forbidden" : undefined;
}

/** Typed or pasted text as its writer sees it: contact lists wrap names in invisible controls. */
export function tidyLabel(text: string): string {
  return text.replace(/\s+/g, " ").split(FORBIDDEN).join("").trim();
}

export function termsHash({ id, title, hands, mode, opening_seconds, prizes }: Terms): string {
  const prizeFields = prizes.flatMap(({ count, label }) => [count, label]);
  return hash("terms", [id, title, hands, mode, opening_seconds, ...prizeFields]);
}

export function commitment(terms: string, name: string, { hand, salt }: Opening): string {
  return hash("commit", [terms, name, hand, salt]);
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
