import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { provesSeat } from "../src/common/protocol/roster";
import { isSigned } from "../src/common/protocol/signature";
import { prizeAt, termsHash } from "../src/common/protocol/terms";
import { verify as verifyWith } from "../src/common/protocol/verify";

const folder = new URL("../../../draw/tests/vectors/", import.meta.url);
const vector = (name) => readFileSync(new URL(name, folder), "utf8");
const verify = (json) => verifyWith(json, isSigned);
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
      provesSeat(terms, who, { ...claim, roster, ...change }, null);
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

describe("format 2", () => {
  const sealed = (name) => vector(`format-2/${name}.json`);
  const names = (prefix) =>
    readdirSync(new URL("format-2/", folder))
      .filter((name) => name.startsWith(prefix))
      .map((name) => name.slice(prefix.length, -".json".length));

  test.each(names("valid-"))("valid-%s holds", (name) => {
    const { roster, ranking, value } = JSON.parse(sealed(`valid-${name}`));
    const transcript = { roster, ranking, value };
    expect(verify(sealed(`valid-${name}`))).toMatchObject({ kind: "holds", transcript });
  });

  test.each(names("invalid-"))("invalid-%s does not", (name) => {
    const field = JSON.parse(sealed("faults"))[name];
    const verdict = field === "source.chain" ? { kind: "otherChain" } : { kind: "fails", field };
    expect(verify(sealed(`invalid-${name}`))).toMatchObject(verdict);
  });

  test("another chain is never said to hold", () => {
    expect(verify(sealed("other-chain")).kind).toBe("otherChain");
  });

  const edits = (name) => JSON.parse(sealed(`edits-of-${name}`)).map((edit) => ({ ...edit, name }));
  test.each(names("edits-of-").flatMap(edits))("$why", ({ name, find, replace, field }) => {
    const verdict = verify(sealed(name).replace(find, () => replace));
    expect(verdict).toMatchObject(field === null ? { kind: "noTranscript" } : { field });
  });

  test("the terms hash as the steps say", () => {
    const { terms } = JSON.parse(sealed("steps-of-valid-dice"));
    expect(termsHash(JSON.parse(sealed("valid-dice")))).toBe(terms);
  });
});
