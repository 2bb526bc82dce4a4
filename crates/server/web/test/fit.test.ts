import { expect, test } from "vitest";
import { arcCount, arcOf, wholeArcs } from "../src/common/wheel/circle";
import { pageOf } from "../src/pages/screen/stage/cast";
import { fit, METRICS } from "../src/pages/screen/stage/fit";

function seeded(seed) {
  return (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
}

test("whatever the names, the layout stays in its box", () => {
  const random = seeded(1);
  for (let run = 0; run < 300; run++) {
    const blocks = Array.from({ length: 1 + random(15) }, () => ({
      heading: random(20),
      names: Array.from({ length: 1 + random(12) }, () => 1 + random(random(8) ? 6 : 60)),
    }));
    const box = { width: 300 + random(1600), height: 200 + random(800), largest: 120 };
    const { size, panels, across, cell, spans } = fit(blocks, box, false);
    // Laid out as the browser does it: a tile at a time, in ems.
    const heights = blocks.map(({ heading }, at) => {
      let [x, y] = [0, METRICS.panelGap + METRICS.row + (heading ? METRICS.heading : 0)];
      for (const span of spans[at])
        [x, y] = x + span > across ? [span, y + METRICS.row] : [x + span, y];
      return y;
    });
    let height = 0;
    while (heights.length > 0) height += Math.max(...heights.splice(0, panels));
    expect(size * height).toBeLessThanOrEqual(box.height + 1e-6);
    expect(size * panels * (across * cell + METRICS.panelGap)).toBeLessThanOrEqual(
      box.width + 1e-6,
    );
  }
});

test("pages hold every name once, and keep small groups whole", () => {
  const random = seeded(2);
  for (let run = 0; run < 200; run++) {
    const largest = run % 2 ? 40 : 500;
    const groups = Array.from({ length: 1 + random(30) }, (_, group) =>
      Array.from({ length: 1 + random(largest) }, (_, at) => `${group}/${at}`),
    );
    const count = Math.ceil(groups.flat().length / 60);
    const pages = Array.from({ length: count }, (_, page) => pageOf(groups, page, count));
    expect(pages.flat(2)).toEqual(groups.flat());
    expect(Math.max(...pages.map((page) => page.flat().length))).toBeLessThanOrEqual(100);
    if (largest === 40) expect(pages.flat()).toEqual(groups);
  }
});

test("a degree is named only if every hand in it is in the ranges", () => {
  const random = seeded(3);
  for (const hands of [7n, 359n, 1009n, 5003n]) {
    for (let run = 0; run < 20; run++) {
      const ends = [...new Set(Array.from({ length: 6 }, () => random(Number(hands))))].sort(
        (a, b) => a - b,
      );
      ends.push(...ends.splice(0, run % 2));
      const ranges = ends.flatMap((last, at) =>
        at % 2 ? { first: BigInt(ends[at - 1]), last: BigInt(last) } : [],
      );
      const holds = (list, hand) =>
        list.some(
          ({ first, last }) => (hand - first + hands) % hands <= (last - first + hands) % hands,
        );
      const isWhole = Array(arcCount(hands)).fill(true);
      for (let hand = 0n; hand < hands; hand++) isWhole[arcOf(hands, hand)] &&= holds(ranges, hand);
      const runs = wholeArcs(hands, ranges);
      const wrong = [];
      for (let hand = 0n; hand < hands; hand++)
        if (holds(runs, hand) !== isWhole[arcOf(hands, hand)]) wrong.push(hand);
      expect(wrong).toEqual([]);
      expect(runs).toEqual([...runs].sort((a, b) => Number(a.first - b.first)));
    }
  }
});
