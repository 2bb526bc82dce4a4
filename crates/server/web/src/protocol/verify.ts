/** Recomputes a transcript. It shares no code with the Rust verifier, only test vectors. */

import { Fault, Field, type Problem } from "./json";
import { isHandCount } from "./prime";
import { type Placing, rankSeats, type Seat } from "./ranking";
import { rosterHash } from "./roster";
import {
  commitment,
  labelProblem,
  type Mode,
  OPENING_SECONDS,
  type Terms,
  termsHash,
} from "./terms";

/** A finished draw that holds. */
export interface Transcript {
  terms: Terms;
  seats: Seat[];
  roster: string;
  ranking: Placing[];
  unopened: number;
}

export type Verdict =
  | { kind: "holds"; transcript: Transcript }
  | { kind: "fails"; field: string; problem: Problem }
  | { kind: "noTranscript" };

const FORMAT = "gunbai-draw/1";
const ID = /^[0-9a-f]{32}$/;
const HEX = /^[0-9a-f]{64}$/;
const DECIMAL = /^(0|[1-9]\d{0,19})$/;
const MODE = /^(spin|classic)$/;
const LABEL = { test: (text: string): boolean => labelProblem(text) === undefined };

export function verify(json: string): Verdict {
  const root = claimedTranscript(json);
  if (!root) return { kind: "noTranscript" };
  try {
    return { kind: "holds", transcript: recompute(root) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { kind: "fails", field: error.field, problem: error.problem };
  }
}

function claimedTranscript(json: string): Field | undefined {
  try {
    const root = Field.root(json);
    const claims = root
      .entries()
      .some(([key, field]) => key === "format" && field.value() === FORMAT);
    return claims ? root : undefined;
  } catch {
    return undefined;
  }
}

function recompute(root: Field): Transcript {
  const fields = root.object([
    "format",
    "id",
    "title",
    "hands",
    "mode",
    "opening_seconds",
    "prizes",
    "seats",
    "roster",
    "ranking",
  ]);
  const terms = readTerms(fields);
  const seats = readSeats(fields.seats, terms);
  const unopened = seats.filter((seat) => seat.opening === null).length;
  if (unopened === seats.length) throw fields.seats.fault("nobodyOpened");

  const roster = rosterHash(termsHash(terms), seats);
  if (fields.roster.value() !== roster) throw fields.roster.fault("differs");
  const ranking = rankSeats(terms, roster, seats);
  compareRanking(fields.ranking, ranking);
  return { terms, seats, roster, ranking, unopened };
}

function readTerms(fields: Record<keyof Terms, Field>): Terms {
  const id = fields.id.text(ID);
  const title = fields.title.text(LABEL);
  const hands = fields.hands.text(DECIMAL);
  if (!isHandCount(BigInt(hands))) throw fields.hands.fault("notPrime");
  const mode = fields.mode.text(MODE) as Mode;
  const seconds = fields.opening_seconds.number();
  const prizes = fields.prizes.array().map((prize) => {
    const { count, label } = prize.object(["count", "label"]);
    return { count: count.number(), label: label.text(LABEL) };
  });
  if (seconds < OPENING_SECONDS.least || seconds > OPENING_SECONDS.most) {
    throw fields.opening_seconds.fault("malformed");
  }
  return { id, title, hands, mode, opening_seconds: seconds, prizes };
}

function readSeats(list: Field, terms: Terms): Seat[] {
  const agreed = termsHash(terms);
  const seen = new Set<string>();
  return list.array().map((item) => {
    const fields = item.object(["name", "commitment", "hand", "salt"]);
    const name = fields.name.text(LABEL);
    const committed = fields.commitment.text(HEX);
    const unopened = fields.hand.value() === null && fields.salt.value() === null;
    const opening = unopened
      ? null
      : { hand: fields.hand.text(DECIMAL), salt: fields.salt.text(HEX) };

    if (seen.has(committed)) throw fields.commitment.fault("repeatedCommitment");
    seen.add(committed);
    if (opening && BigInt(opening.hand) >= BigInt(terms.hands))
      throw fields.hand.fault("noSuchHand");
    if (opening && commitment(agreed, name, opening) !== committed) {
      throw fields.commitment.fault("wrongOpening");
    }
    return { name, commitment: committed, opening };
  });
}

function compareRanking(list: Field, recomputed: Placing[]): void {
  const rows = list.array();
  if (rows.length !== recomputed.length) throw list.fault("differs");
  recomputed.forEach((expected, index) => {
    const row = (rows[index] as Field).object(["place", "seat", "hand", "score"]);
    for (const key of ["seat", "place"] as const) {
      if (row[key].number() !== expected[key]) throw row[key].fault("differs");
    }
    for (const key of ["hand", "score"] as const) {
      if (row[key].value() !== expected[key]) throw row[key].fault("differs");
    }
  });
}
