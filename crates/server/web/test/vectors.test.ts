import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { provesSeat } from "../src/protocol/roster";
import { prizeAt, termsHash } from "../src/protocol/terms";
import { verify } from "../src/protocol/verify";

const folder = new URL("../../../draw/tests/vectors/", import.meta.url);
const vector = (name) => readFileSync(new URL(name, folder), "utf8");
const spin = vector("valid-spin.json");

test.each(readdirSync(folder).filter((name) => name.startsWith("valid-")))("%s holds", (name) => {
  const { roster, ranking } = JSON.parse(vector(name));
  expect(verify(vector(name))).toMatchObject({ kind: "holds", transcript: { roster, ranking } });
});

test.each([
  ["changed-hand", "seats[0].commitment"],
  ["changed-prize", "seats[0].commitment"],
  ["composite-hands", "hands"],
  ["hand-too-large", "seats[1].hand"],
  ["swapped-winners", "ranking[0].seat"],
])("invalid-%s fails at %s", (name, field) => {
  expect(verify(vector(`invalid-${name}.json`))).toMatchObject({ kind: "fails", field });
});

test.each(JSON.parse(vector("edits-of-valid-spin.json")))("$why", ({ find, replace, field }) => {
  const verdict = verify(spin.replace(find, () => replace));
  expect(verdict).toMatchObject(field === null ? { kind: "noTranscript" } : { field });
});

test("deep nesting does not overflow the stack", () => {
  const nest = "[".repeat(100_000) + "]".repeat(100_000);
  expect(verify(spin.replace('"Zoë"', nest))).toMatchObject({ field: "seats[2].name" });
});

test("a proof holds for its own seat, and for nothing else", () => {
  const steps = JSON.parse(vector("steps-of-valid-spin.json"));
  const { seats, roster, ...terms } = JSON.parse(spin);
  expect(termsHash(terms)).toBe(steps.terms);
  seats.forEach((entry, seat) => {
    const claim = { seat, seat_count: seats.length, proof: steps.proofs[seat] };
    const proves = (change, who = entry) =>
      provesSeat(steps.terms, who, { ...claim, ...change }, roster);
    expect(proves({})).toBe(true);
    expect(proves({}, { ...entry, name: "Eve" })).toBe(false);
    for (const change of [
      { seat: seat ^ 1 },
      { seat: -1 },
      { seat: 0.5 },
      { seat_count: seats.length + 1 },
      { seat_count: Number.POSITIVE_INFINITY },
      { proof: claim.proof.slice(1) },
      { proof: [roster, ...claim.proof] },
    ]) {
      expect(proves(change)).toBe(false);
    }
  });
});

test("prizes go down the ranking", () => {
  const prizes = [0, 1, 3, 4].map((index) => prizeAt(JSON.parse(spin).prizes, index));
  expect(prizes).toEqual(["自転車", "Mug", "Mug", undefined]);
});
