/** Prints how long the workbench takes from a keystroke to the frame that shows its answer. */

import { expect, test } from "vitest";
import { answered, openView, useWorkbench, write } from "../e2e/workbench";

const KEYSTROKES = 15;
const WYTHOFF = `state heaps(a, b) {
  for k in 1..=a { move heaps(a - k, b) }
  for k in 1..=b { move heaps(a, b - k) }
  for k in 1..=min(a, b) { move heaps(a - k, b - k) }
}
start heaps(12, 20) + heaps(1, 0)`;
const RUIN = `state purse(coins) {
  if coins == 20 { win }
  if coins == 0 { lose }
  chance 2/5: purse(coins + 1)
  chance else: purse(coins - 1)
}
start purse(10)`;
/** A name, rules whose last digit is typed over, a view, and its position if that is not the default. */
const CASES = [
  ["Dice", "4d6kh3 + 0", "distribution"],
  ["Gambler's ruin, exactly", RUIN, "odds"],
  ["Wythoff's game, the winner", WYTHOFF, "winner"],
  ["Wythoff's game, a map of 31 by 31", WYTHOFF, "table"],
  ["Wythoff's game, a map of 500 by 500", WYTHOFF, "table", "heaps(0..500, 0..500)"],
];

const bench = useWorkbench();

function timeNextAnswer() {
  window.took = new Promise((resolve) => {
    const onKey = ({ timeStamp }) => {
      const status = document.querySelector(".status");
      const observer = new MutationObserver(() => {
        if (status.dataset.activity === "asking") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(status, { attributes: true });
    };
    addEventListener("keydown", onKey, { once: true, capture: true });
  });
}

test("from a keystroke to its answer", async () => {
  process.stdout.write("| Workbench | Median | Longest |\n| --- | --- | --- |\n");
  for (const [name, rules, view, position] of CASES) {
    const page = await bench.open();
    await write(page, rules);
    await answered(page);
    await openView(page, view);
    if (position) await page.locator("#control-position").fill(position);
    await answered(page);
    await page.locator(".cm-content").press("ControlOrMeta+End");
    if (rules.endsWith(")")) await page.keyboard.press("ArrowLeft");
    const times = [];
    for (let stroke = 1; stroke <= KEYSTROKES; stroke++) {
      await page.keyboard.press("Shift+ArrowLeft");
      await page.evaluate(timeNextAnswer);
      await page.keyboard.press(`${stroke % 10}`);
      times.push(Math.round(await page.evaluate(() => window.took)));
      expect(await page.locator(".status").getAttribute("data-activity")).toBe("done");
    }
    times.sort((a, b) => a - b);
    process.stdout.write(`| ${name} | ${times[KEYSTROKES >> 1]} ms | ${times.at(-1)} ms |\n`);
    await page.close();
  }
});
