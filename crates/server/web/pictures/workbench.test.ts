/** Takes the workbench's picture, in both languages. scripts/pictures runs it. */

import { test } from "vitest";
import { openExample, openView, useWorkbench } from "../e2e/workbench";

const bench = useWorkbench();

test.each(["en", "ja"])("in %s", async (locale) => {
  const page = await bench.open({ locale, viewport: { width: 1360, height: 860 } });
  await openExample(page, "wythoff");
  await openView(page, "table");
  await page.locator(".probe").hover({ position: { x: 420, y: 290 } });
  await page.locator(".tip b").waitFor();
  const file = `workbench${locale === "ja" ? ".ja" : ""}.jpg`;
  await page.screenshot({ path: `docs/pictures/${file}`, quality: 72 });
});
