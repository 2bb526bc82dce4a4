/** Every view is accessible and fits: in English on both screens, and in Japanese on a dark phone. */

import { test } from "vitest";
import { inspector } from "./inspect";
import { PHONE } from "./venue";
import { expectText, LAPTOP, openExample, openView, useWorkbench, write } from "./workbench";

const bench = useWorkbench();

/** An example, a view, and what its answer must say in English and in Japanese. */
const VIEWS = [
  ["advantage", "distribution", /Mean.*2d20kh113\.825/, /平均.*2d20kh113\.825/],
  ["nim", "winner", /first player wins.*heap\(1\)/, /先手必勝.*heap\(1\)/],
  ["nim", "formula", /Proved.*The Grundy value isn/, /証明済み.*Grundy 数の式n/],
  ["wythoff", "table", /0 · The player to move loses/, /0 · 手番の側の負け/],
  ["craps", "odds", /49\.2929%.*244\/495/, /厳密値.*244\/495/],
  ["gamblers-ruin", "sweep", /Chance to win.*100%/, /勝率.*100%/],
  ["blackjack", "decisions", /H · hit/, /マップ.*H · hit/],
  ["nim", "play", /Your move.*heap\(5\)/, /あなたの番です.*heap\(5\)/],
];

test.each([
  ["en", "light", LAPTOP],
  ["ja", "dark", PHONE],
])("in %s", async (locale, colorScheme, viewport) => {
  const page = await bench.open({ locale, colorScheme, viewport });
  const inspect = inspector(locale, locale === "en" ? [PHONE, LAPTOP] : [PHONE]);
  for (const [example, view, english, japanese] of VIEWS) {
    await openExample(page, example);
    await openView(page, view);
    await expectText(page, ".reply").toMatch(locale === "ja" ? japanese : english);
    await inspect(page, `workbench-${view}`, ".reply");
  }
  await write(page, "state heap(n) { move heap(m) }");
  await expectText(page, ".problem").toContain(
    locale === "ja" ? "m という名前がありません" : "nothing is called m here",
  );
  await inspect(page, "workbench-error", ".problem");
  await page.locator('[aria-haspopup="dialog"]').click();
  await inspect(page, "workbench-examples", "dialog");

  await page.keyboard.press("Escape");
  await page.locator("header button[lang]").click();
  await expectText(page, "#rules-title").toBe(locale === "ja" ? "Rules" : "ルール");
});
