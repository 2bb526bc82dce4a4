import { expect, test } from "vitest";
import { winningArcs } from "../src/common/game/winning-arcs";
import { INFINITE_HANDS, rank } from "../src/common/protocol/janken";

function winsAlone(hands, others, hand) {
  const [first, second] = rank(hands, [hand, ...others]);
  return first.player === 0 && second?.place !== 1;
}

function covering(hands, arcs, hand) {
  const ahead = (from, to) => (to - from + hands) % hands;
  return arcs.filter(({ first, last }) => ahead(first, hand) <= ahead(first, last)).length;
}

test.each([3n, 5n, 7n, 11n])("against every set of %s hands, the arcs are the winners", (hands) => {
  const all = Array.from({ length: Number(hands) }, (_, hand) => BigInt(hand));
  for (let set = 0n; set < 1n << hands; set++) {
    const others = all.filter((hand) => (set >> hand) & 1n);
    const arcs = winningArcs(hands, [...others, ...others]);
    const expected = all.map((hand) => Number(winsAlone(hands, others, hand)));
    expect(all.map((hand) => covering(hands, arcs, hand))).toEqual(expected);
  }
});

test("on infinite hands, each arc ends exactly where winning does", () => {
  const hands = INFINITE_HANDS;
  const others = Array.from({ length: 50 }, (_, at) => BigInt(at + 2) ** 17n % hands);
  const arcs = winningArcs(hands, others);
  expect(arcs).not.toEqual([]);
  for (const hand of arcs.flatMap(({ first, last }) => [first - 1n, first, last, last + 1n])) {
    const wins = winsAlone(hands, others, (hand + hands) % hands);
    expect(covering(hands, arcs, (hand + hands) % hands)).toBe(Number(wins));
  }
});

test("three friends on 0, 1 and 3 of seven hands leave a fourth no outright win", () => {
  expect(winningArcs(7n, [0n, 1n, 3n])).toEqual([]);
});
