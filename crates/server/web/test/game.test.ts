import { describe, expect, test } from "vitest";
import { crowdOf } from "../src/common/game/crowd";
import { labelsAt } from "../src/common/game/labels";
import { namedBy, placesOf, ranked, tiesOf } from "../src/common/game/outcome";
import { INFINITE_HANDS, points, rank } from "../src/common/protocol/janken";
import { scaled, scoringOf } from "../src/common/wheel/scale";

/** The same on every run. */
function generator(seed) {
  let state = BigInt(seed);
  return (bound) => {
    state = (state * 6364136223846793005n + 1442695040888963407n) % 2n ** 64n;
    return (state >> 16n) % BigInt(bound);
  };
}

function throwOf(hands, byName) {
  const entrants = Object.entries(byName).map(([name, hand]) => ({
    id: name.charCodeAt(0),
    name,
    hand: BigInt(hand),
  }));
  return { hands, entrants };
}

const spelt = (places) => places.map(({ players }) => players.map(({ name }) => name).join(""));

describe("a game's order", () => {
  test("is the article's, on its example with five hands", () => {
    expect(spelt(placesOf([throwOf(5n, { A: 0, B: 1, C: 2, D: 3 })]))).toEqual([..."CDAB"]);
  });

  test("has only the ties that matter", () => {
    const places = placesOf([throwOf(7n, { A: 2, B: 2, C: 1, D: 1, E: 0 })]);
    const ties = ["winner", "loser", "order"].map((decides) => spelt(tiesOf(places, decides)));
    expect(ties).toEqual([["AB"], [], ["AB", "CD"]]);
  });

  test("takes each replay into its tie, and puts whoever missed it last for good", () => {
    const places = placesOf([
      throwOf(3n, { A: 0, B: 1, C: 2, D: 2, E: 2 }),
      throwOf(3n, { A: 1, B: 0, C: 0, D: 0, E: 0 }),
      throwOf(3n, { B: 0, C: 1 }),
    ]);
    expect(spelt(places)).toEqual(["A", "C", "B", "DE"]);
    expect(tiesOf(places, "order")).toEqual([]);
    expect(namedBy(places, "loser").map(({ name }) => name)).toEqual(["D", "E"]);
  });

  test("is refused if a replay has someone from outside its tie, or replays no tie", () => {
    const first = throwOf(3n, { A: 1, B: 0, C: 0 });
    expect(placesOf([first, throwOf(3n, { A: 0, B: 1 })])).toBeUndefined();
    expect(placesOf([first, throwOf(3n, { A: 0 })])).toBeUndefined();
  });
});

describe("figures in degrees", () => {
  const hands = INFINITE_HANDS;
  const inDegrees = (...all) => all.map((degrees) => (BigInt(degrees * 100) * hands) / 36000n + 1n);

  test("have no decimals unless players need them", () => {
    const decimals = (...all) => scoringOf(hands, inDegrees(...all)).scale.decimals;
    expect([decimals(50.5, 34.25), decimals(50.5, 50.25), decimals(50.5, 50.5)]).toEqual([0, 1, 0]);
    const [a, b] = inDegrees(10.5, 350.25);
    expect(scoringOf(hands, [a, b]).points(a, b)).toBe(20n);
  });

  test.each([2, 3, 8, 30, 100])("add up, and keep the exact order, for %i players", (count) => {
    const below = generator(count);
    for (let game = 0; game < 600 / count; game++) {
      // Some crowd into one degree, or stand opposite one another.
      const spread = [hands, hands / 360n, 50n][game % 3];
      const throws = Array.from(
        { length: count },
        () => (below(spread) + below(2) * (hands / 2n)) % hands,
      );
      const { scale, score, points: shown } = scoringOf(hands, throws);
      const distinct = [...new Set(throws)];
      expect(new Set(distinct.map((hand) => scaled(scale, hand))).size).toBe(distinct.length);
      const order = rank(hands, distinct).map(({ player }) => distinct[player]);
      for (const [at, hand] of order.entries()) {
        const all = distinct.map((other) => shown(hand, other));
        expect(all.reduce((sum, one) => sum + one)).toBe(score(hand));
        const signs = (list) => list.map((one) => Math.sign(Number(one)));
        expect(signs(all)).toEqual(signs(distinct.map((other) => points(hands, hand, other))));
        if (at > 0) expect(score(hand)).toBeLessThan(score(order[at - 1]));
      }
    }
  });

  test("are the rule's own numbers on few hands", () => {
    const { score } = scoringOf(5n, [0n, 2n, 3n, 3n]);
    expect([0n, 2n, 3n].map(score)).toEqual([0n, 1n, -1n]);
  });
});

test("names on one side of the wheel never overlap, nor lie on it", () => {
  const below = generator(1);
  for (let count = 1; count <= 60; count++) {
    for (const kinds of [1, 3, 360]) {
      const turns = Array.from({ length: count }, () => Number(below(kinds)) / kinds).sort();
      const reach = Math.max(90, (8 * (count + 3)) / 2);
      const labels = labelsAt(turns, { radius: 70, gap: 12, line: 16, reach });
      for (const [at, { x, y }] of labels.entries()) {
        expect(Math.abs(y)).toBeLessThanOrEqual(reach);
        expect(Math.hypot(x, Math.max(0, Math.abs(y) - 8))).toBeGreaterThan(81.9);
        const near = labels
          .slice(at + 1)
          .filter((one) => one.x * x > 0 && Math.abs(one.y - y) < 15.9);
        expect(near).toEqual([]);
      }
    }
  }
});

test("a crowd has a bar for everyone, and names only its ends and the reader", () => {
  const entrants = Array.from({ length: 61 }, (_, id) => ({ id, name: "", hand: BigInt(id) }));
  const crowd = (count) =>
    crowdOf(211n, ranked({ hands: 211n, entrants: entrants.slice(0, count) }), [7]);
  expect([crowd(60).named.length, crowd(60).density]).toEqual([60, []]);
  expect(crowd(61).named.map(({ id }) => id)).toEqual([0, 7, 60]);
  expect(crowd(61).density.reduce((sum, count) => sum + count)).toBe(61);
});
