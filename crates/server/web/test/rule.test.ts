import { expect, test } from "vitest";
import {
  INFINITE_HANDS,
  points,
  rank,
  sharedPlaceChance,
  standOff,
} from "../src/common/protocol/janken";
import { isHandCount } from "../src/common/protocol/prime";
import { tidyLabel } from "../src/common/protocol/terms";
import { searchKey } from "../src/common/result/search";
import { arcAt, arcCount, arcOf, pointAt, randomHandIn, turnOf } from "../src/common/wheel/circle";

test.each([3n, 5n, 7n, 11n])("every set of %s hands scores as in the naive league", (hands) => {
  const all = Array.from({ length: Number(hands) }, (_, hand) => BigInt(hand));
  for (let set = 1n; set < 1n << hands; set++) {
    const thrown = all.filter((hand) => (set >> hand) & 1n);
    const throws = [...thrown, thrown[0]];
    const scores = throws.map((x) => thrown.reduce((sum, y) => sum + points(hands, x, y), 0n));
    const league = scores.map((score, player) => {
      return { player, score, place: 1 + scores.filter((other) => other > score).length };
    });
    expect(rank(hands, throws)).toEqual(league.sort((a, b) => a.place - b.place));
  }
});

test("primality agrees with trial division", () => {
  for (let count = 0; count < 5000; count++) {
    let factor = 2;
    while (factor < count && count % factor !== 0) factor++;
    expect(isHandCount(BigInt(count)), `${count}`).toBe(count > 2 && factor === count);
  }
  expect(isHandCount(2n ** 63n - 25n)).toBe(true);
});

test("the chance of a shared place is the birthday problem's", () => {
  expect(sharedPlaceChance(5n, 3)).toBeCloseTo(1 - (4 / 5) * (3 / 5), 12);
  expect([sharedPlaceChance(3n, 1), sharedPlaceChance(3n, 3)]).toEqual([0, 1]);
  expect(sharedPlaceChance(INFINITE_HANDS, 10_000)).toBeCloseTo(2.5e-5, 7);
});

test.each([3n, 31n, 359n, 367n, INFINITE_HANDS, 2n ** 63n - 25n])(
  "on %s hands, a hand picked in an arc is drawn in that arc",
  (hands) => {
    for (let arc = 0; arc < arcCount(hands); arc++) {
      const hand = randomHandIn(hands, arc);
      expect(hand < hands && arcOf(hands, hand) === arc).toBe(true);
      expect(arcAt(hands, ...pointAt(turnOf(hands, hand) + 1e-13, 80))).toBe(arc);
    }
  },
);

test("randomness fills in the digits that a finger cannot give", () => {
  const picks = Array.from({ length: 50 }, () => randomHandIn(INFINITE_HANDS, 90));
  expect(new Set(picks).size).toBeGreaterThan(45);
});

test("pasted names lose only what cannot be seen", () => {
  expect(tidyLabel("\u202a 髙橋\u3000蓮\t👩‍🚀\u202c\n")).toBe("髙橋 蓮 👩‍🚀");
});

test("a search ignores case, width, kana and spaces", () => {
  expect(searchKey("ﾀﾛｳ ＫＩＭ")).toBe(searchKey("たろうkim"));
});

test("one hand is a stand-off, even a lone player's, as in the crate", () => {
  expect([[1n], [1n, 1n], [0n, 1n], [0n, 1n, 2n]].map((throws) => standOff(3n, throws))).toEqual([
    "sameHand",
    "sameHand",
    undefined,
    "everyHand",
  ]);
});
