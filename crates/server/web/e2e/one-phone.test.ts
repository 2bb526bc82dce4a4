/** The game for one phone that is passed round, played by touch. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { centreOf, paste, sees, standingsOn, swipeUpFrom, tap, touch } from "./actions";
import { throwAt } from "./rooms";
import { ORIGIN, PHONE, useVenue } from "./venue";

const venue = useVenue();

async function passRound(page, byName) {
  for (const [name, degrees] of Object.entries(byName)) {
    await tap(page, `I am ${name}`);
    await throwAt(page, degrees);
  }
  await tap(page, "Show the hands");
}

test("it works from a file with nothing to fetch, and replays a tie", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gunbai-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "saved.html");
  writeFileSync(file, await (await fetch(`http://127.0.0.1:${venue.port}/janken.html`)).text());
  const context = await venue.browser.newContext({
    locale: "en",
    viewport: PHONE,
    hasTouch: true,
    offline: true,
  });
  const [page, requests] = [await context.newPage(), []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => venue.incidents.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  await paste(page.getByLabel("Name of player 1"), "Aoi\r\nBen\r\n<b>Cat</b>\r\n");
  await page.getByRole("radio", { name: "3", exact: true }).check();
  await tap(page, "Start");
  await passRound(page, { Aoi: 120, Ben: 0, "<b>Cat</b>": 0 });
  await sees(page, "Ben, <b>Cat</b> throw again.");
  await tap(page, "Throw again");
  await passRound(page, { Ben: 240, "<b>Cat</b>": 0 });
  await sees(page, "Ben loses");
  expect(requests).toEqual([pathToFileURL(file).href]);
});

test("no swipe or double tap changes a hand, and a second game starts afresh", async () => {
  const page = await venue.phone(`${ORIGIN}/table`, { isMobile: true });
  await page.waitForURL(`${ORIGIN}/janken.html`);
  await page.clock.install();
  for (const _ of [4, 5]) await tap(page, "Add a player");
  await page.getByLabel("Name of player 2").fill("Ben");
  await tap(page, "Remove player 2");
  await tap(page, "Undo");
  await tap(page, "Start");
  for (const [at, degrees] of [10.5, 50.5, 90.5, 130.5, 170.5].entries()) {
    const button = page.getByRole("button", {
      name: at === 1 ? "I am Ben" : `I am Player ${at + 1}`,
    });
    await button.tap({ trial: true });
    // The second tap lands where the wheel has come to be.
    const point = await centreOf(button);
    await page.clock.pauseAt((await page.evaluate("Date.now()")) + 60_000);
    await touch(page, point);
    const wheel = await centreOf(page.locator(".wheel"));
    expect(Math.abs(wheel.y - point.y)).toBeLessThan(110);
    await touch(page, point);
    await sees(page, "Touch the wheel to pick");
    await page.clock.resume();
    await throwAt(page, degrees);
    if (at === 2) await page.reload();
    expect(await page.locator("body").innerText()).not.toContain("°");
  }
  await tap(page, "Show the hands");
  const rows = await standingsOn(page);
  expect(rows[3]).toBe("4 Ben 50° −200°");
  expect((await page.locator(".verdict").boundingBox()).y).toBeLessThan(150);
  await swipeUpFrom(page, page.locator(".hub"));
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(50);
  expect(await standingsOn(page)).toEqual(rows);

  await tap(page, "Again");
  await sees(page, "Pass the phone to Player 1");
  await tap(page, "Throw at random for all the rest");
  await tap(page, "Show the hands");
  await sees(page, "So far");
});

test("hands can be typed, as in the article's example, after the last release's table", async () => {
  const page = await venue.phone(`${ORIGIN}/janken.html`);
  const players = ["Aoi", "Ben", "Cat", "Dan"].map((name, hand) => ({ name, hand: `${hand}` }));
  await page.evaluate(
    (stored) => localStorage.setItem("gunbai/table", stored),
    JSON.stringify({ hands: "5", players, secret: false }),
  );
  await page.reload();
  await page.getByLabel("Hand of player 4, as a number").fill("５");
  await sees(page, "from 0 to 4");
  await page.getByLabel("Hand of player 4, as a number").fill("３");
  await tap(page, "Start");
  await tap(page, "Show the hands");
  expect(await standingsOn(page)).toEqual(["1 Cat 2 +2", "2 Dan 3 +1", "3 Aoi 0 −1", "4 Ben 1 −2"]);
  await page.getByRole("button", { name: "1 Cat" }).tap();
  expect(await page.locator(".opened .bouts tr").allInnerTexts()).toEqual([
    "○ Beat",
    "Aoi\t0\t+2",
    "Ben\t1\t+1",
    "● Lost to",
    "Dan\t3\t−1",
    "Score\t+2",
  ]);
});

test("without --rooms, a stranger who would play is led to one phone", async () => {
  const page = await venue.phone(ORIGIN);
  await page.getByRole("button", { name: "Play janken" }).tap();
  await page.getByRole("link", { name: "Or play on one phone" }).tap();
  await sees(page, "Janken on one phone");
});
