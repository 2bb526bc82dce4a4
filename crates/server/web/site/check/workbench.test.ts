/** The workbench on the built site, where WebAssembly answers. Times are printed, and never judged. */

import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { follow, sees } from "../../e2e/actions";
import { linkTo, readLink } from "../../src/pages/workbench/link";
import { readText } from "../manual/repository";
import { useHost } from "./host";

const host = useHost();
const MOST_BYTES = 2_000_000;

/** Waits for the answer, which must hold each of the texts. */
async function answers(page, name, ...texts) {
  await page.locator('.status[data-activity="done"]').waitFor();
  const sinceOpening = await page.evaluate(() => Math.round(performance.now()));
  const status = await page.locator(".status").innerText();
  console.log(`${name}: ${status}, and shown ${sinceOpening} ms after the page was opened`);
  for (const text of texts) await sees(page, text);
}

test("it answers 4d6kh3 after a small download", async () => {
  const page = await host.visit(`workbench.html${linkTo({ rules: "4d6kh3" })}`);
  await answers(page, "4d6kh3", "15869/1296", "7/432");
  expect(host.served).toContain("gunbai.wasm");
  console.log(`The download is ${host.gzippedBytes()} bytes when gzipped`);
  expect(host.gzippedBytes()).toBeLessThan(MOST_BYTES);
});

test("it gives the odds of craps", async () => {
  const link = linkTo({ rules: readText("crates/ask/games/craps.game") }, { view: "odds" });
  await answers(await host.visit(`workbench.html${link}`), "craps", "244/495");
});

test("the front page leads to a table of Wythoff's game", async () => {
  const page = await host.visit("");
  await follow(page, "Solve a game");
  await answers(page, "Wythoff's game");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "CSV" }).click(),
  ]);
  const rows = `${await readFile(await download.path())}`.trim().split(/\r?\n/);
  expect(rows).toHaveLength(1 + 41 * 41);
  expect(rows).toEqual(expect.arrayContaining(["3,5,0", "5,10,12", "24,39,0"]));
});

test("the front page leads to the README's halving game, and from there to the manual", async () => {
  const page = await host.visit("");
  await follow(page, "Open in the workbench");
  await answers(page, "halve.game", "500019 = 500000 xor 19", "heap(638975)");
  await follow(page, "Manual");
  await sees(page, "For contestants and researchers");
});

test("in Japanese, the front page leads to dice, and from there to the manual", async () => {
  const page = await host.visit("", { locale: "ja", reducedMotion: "reduce" });
  await follow(page, "確率を求める");
  await sees(page, "15869/1296");
  await follow(page, "マニュアル");
  await sees(page, "競技プログラマー・研究者へ");
});

test("every example that the manual links to is answered, but for the tutorial's slip", async () => {
  const html = [...host.files].filter(([path]) => /^manual\/[^.]+\.html$/.test(path)).join();
  const links = new Set(
    html.match(/workbench\.html#v=[^"]+/g).map((link) => link.replaceAll("&#38;", "&")),
  );
  expect(links.size).toBeGreaterThan(25);
  const page = await host.visit("manual/index.html");
  const refused = [];
  for (const link of links) {
    await page.goto("about:blank");
    await page.goto(host.base + link);
    await page.locator('.status[data-activity="done"], .problem').first().waitFor();
    const { view, changes } = readLink(link.slice(link.indexOf("#")));
    const problems = await page.locator(".problem").allInnerTexts();
    if (problems.length > 0) refused.push(`${changes[view].position}: ${problems}`);
    else
      expect(await page.locator(`#tab-${view}`).getAttribute("aria-selected"), link).toBe("true");
  }
  expect(refused).toEqual([expect.stringMatching(/^pile\(9\): .*expected an int/s)]);
});
