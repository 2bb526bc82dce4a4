/** The built site, as its visitors meet it. scripts/check-site runs this. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { follow, paste, press, sees, tap } from "../../e2e/actions";
import { inspector } from "../../e2e/inspect";
import { throwAt } from "../../e2e/rooms";
import { PHONE, PROJECTOR } from "../../e2e/venue";
import { useHost } from "./host";
import { brokenLinks, faultOf } from "./links";

const host = useHost();
const SIZES = [PROJECTOR, PHONE];

function picturesLoad(page) {
  return page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
}

test("no file has a broken link or anchor, or names a missing file", () => {
  expect([...host.files.keys()]).toContain("manual/tutorial.html");
  expect(brokenLinks(host.files)).toEqual([]);
});

test.each(["en", "ja"])("the front page in %s has its pictures, and leads on", async (locale) => {
  const page = await host.visit("", { locale, reducedMotion: "reduce" });
  await inspector(locale, SIZES)(page, "site-front", ".doors");
  await picturesLoad(page);
  const links = await page
    .locator("a")
    .evaluateAll((all) => all.map((a) => a.getAttribute("href")));
  const manual = locale === "ja" ? "manual/index.ja.html" : "manual/index.html";
  expect(links).toEqual(expect.arrayContaining(["janken.html", "verify.html", manual]));
  const faulty = links.filter((link) => faultOf(host.files, "index.html", link));
  expect(faulty).toEqual([]);
  await press(page, locale === "ja" ? "English" : "日本語");
  await sees(page, locale === "ja" ? "Play janken" : "じゃんけんをする");
});

test.each(["en", "ja"])("every page of the manual in %s loads, and fits", async (locale) => {
  const pattern = locale === "ja" ? /^manual\/([^.]+)\.ja\.html$/ : /^manual\/([^.]+)\.html$/;
  const pages = [...host.files.keys()].map((path) => pattern.exec(path)).filter(Boolean);
  expect(pages.length).toBeGreaterThan(20);
  const page = await host.visit(pages[0][0], { locale });
  for (const [path, name] of pages) {
    await page.goto(host.base + path);
    await picturesLoad(page);
    await inspector(locale, SIZES)(page, `site-manual-${name}`, "h1");
  }
});

test("janken.html plays a game", async () => {
  const page = await host.visit("", { viewport: PHONE, hasTouch: true });
  await follow(page, "Play janken");
  await paste(page.getByLabel("Name of player 1"), "Aoi\nBen\nCat\n");
  await tap(page, "Start");
  for (const [name, degrees] of Object.entries({ Aoi: 90, Ben: 10, Cat: 50 })) {
    await tap(page, `I am ${name}`);
    await throwAt(page, degrees);
  }
  await tap(page, "Show the hands");
  await sees(page, "Ben loses");
});

function vector(name) {
  const buffer = readFileSync(
    new URL(`../../../../draw/tests/vectors/${name}.json`, import.meta.url),
  );
  return { name: "draw.json", mimeType: "application/json", buffer };
}

test("the verifier checks transcripts of each kind, and asks no server", async () => {
  // On a draw's own server, `d` names a draw to fetch.
  const page = await host.visit("verify.html?d=0123");
  for (const [name, verdict] of [
    ["format-2/valid-quicknet", "The transcript holds."],
    ["invalid-swapped-winners", "is not what recomputing gives."],
    ["format-2/valid-dice", "The transcript holds."],
  ]) {
    await page.getByLabel("Check a transcript file").setInputFiles(vector(name));
    await sees(page, verdict);
  }
});

test.each(["en", "ja"])("the verifier in %s fits", async (locale) => {
  const page = await host.visit("verify.html", { locale, reducedMotion: "reduce" });
  await inspector(locale, SIZES)(page, "site-verify", "#file");
});
