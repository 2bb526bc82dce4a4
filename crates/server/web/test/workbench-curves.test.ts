import { expect, test } from "vitest";
import { chanceOfYes, pointsOf } from "../src/pages/workbench/views/curves";

function rowsOf(chances) {
  const all = Object.entries(chances).map(([label, chance]) => [Number(label), chance, label]);
  const total = (holds) =>
    all.reduce((sum, [value, chance]) => sum + (holds(value) ? chance : 0), 0);
  return all.map(([value, chance, label]) => ({
    label,
    value,
    chance: { value: chance },
    at_least: total((other) => other >= value),
    at_most: total((other) => other <= value),
  }));
}

test.each([
  ["normal", (total, x) => total === x],
  ["at_least", (total, x) => total >= x],
  ["at_most", (total, x) => total <= x],
])("the line for %s passes through the true chance at every whole number", (mode, counts) => {
  const rows = rowsOf({ 0: 0.5, 5: 0.25, 6: 0.125, 8: 0.125 });
  const points = pointsOf(rows, mode, 1);
  for (let x = 0; x <= 8; x++) {
    const [from, to] = [points.findLast((one) => one.x <= x), points.find((one) => one.x >= x)];
    const drawn = from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x || 1);
    const counted = rows.filter(({ value }) => counts(value, x));
    expect(drawn, `at ${x}`).toBe(counted.reduce((sum, { chance }) => sum + chance.value, 0));
  }
});

test("a test that cannot fail, or cannot succeed, is still a test", () => {
  const all = [{ 0: 0.75, 1: 0.25 }, { 0: 1 }, { 1: 1 }, { false: 1 }, { 1: 0.5, 2: 0.5 }];
  const found = all.map((chances) => chanceOfYes({ rows: rowsOf(chances) }));
  expect(found).toEqual([0.25, 0, 1, 0, undefined]);
});
