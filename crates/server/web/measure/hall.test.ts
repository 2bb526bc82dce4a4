/** The pages under a hall of 10,000, on a slowed processor. It prints figures, and is not in CI. */

import { expect, test } from "vitest";
import { sees } from "../e2e/actions";
import { useVenue } from "../e2e/venue";

const venue = useVenue();
const SEATS = 10_000;
const SLOWDOWN = 4;
const AT_ONCE = 20;
const BEAT_MS = 3500;

async function slowPage(url) {
  const page = await venue.device();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript(() => {
    window.frameTimes = [];
    const frame = (time) => requestAnimationFrame(frame) && window.frameTimes.push(time);
    requestAnimationFrame(frame);
  });
  await page.goto(url);
  return page;
}

async function report(scene, page, work) {
  await page.evaluate(() => window.frameTimes.splice(0));
  await work();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const frames = await page.evaluate(() => window.frameTimes);
  const longest = Math.max(...frames.slice(1).map((time, at) => time - frames[at]));
  const seconds = (frames.at(-1) - frames[0]) / 1000;
  const rate = frames.length / seconds;
  const figures = [`${seconds.toFixed(1)} s`, rate.toFixed(0), `${longest.toFixed(0)} ms`];
  process.stdout.write(`| ${scene} | ${figures.join(" | ")} |\n`);
}

async function inLanes(work) {
  let next = 0;
  const lane = async () => {
    while (next < SEATS) await work(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

test("a hall", async () => {
  process.stdout.write(
    "| Page | Took | Frames a second | Longest frame |\n| --- | --- | --- | --- |\n",
  );
  const prizes = [1, 10, 60].map((count, at) => ({ count, label: `${at + 1}等 商品券` }));
  const draw = await venue.janken({ title: "Hall", opening_seconds: 600, prizes, reveal: "held" });
  const [screen, seats] = [await slowPage(draw.screen_url), []];
  await sees(screen, "Waiting for the first throw");
  await report("Big screen, while all join", screen, () =>
    inLanes(async (seat) => seats.push(await draw.seat(`髙橋 ${seat}`, seat))),
  );
  await draw.lock();
  const last = seats.pop();
  await report("Big screen, while all open", screen, () => inLanes((seat) => seats[seat]?.open()));
  await report("Big screen, through the ceremony", screen, async () => {
    await last.open();
    // Each beat has the time that its animation takes.
    const beats = ["thrown", "dot", ...prizes.flatMap(() => ["prize-beat", "plaques"]), "groups"];
    for (const beat of [...beats, "ranked"]) {
      await screen.locator(`.${beat}`).first().waitFor();
      await screen.waitForTimeout(BEAT_MS);
      if (beat !== "ranked") await screen.keyboard.press("PageDown");
    }
  });
  await screen.close();

  const verifier = await slowPage(draw.join_url.replace("play", "verify"));
  await report("Verifier", verifier, () => verifier.locator(".ranking").waitFor());
  await report("Verifier, searching", verifier, async () => {
    await verifier.getByLabel("Search by name").fill("9999");
    await expect.poll(() => verifier.locator("tbody tr").count()).toBe(1);
  });
});

test("a desk with a long list", async () => {
  const invite = Array.from({ length: 2 * SEATS }, (_, at) => ({
    name: `髙橋 ${at}`,
    columns: { 部署: `第${at % 40}課` },
  }));
  const source = { kind: "dice" };
  const draw = await venue.draw({ title: "List", source, invite, seat_everyone: true });
  const desk = await slowPage(draw.desk_url);
  await report("Desk of 20,000, opening", desk, () => desk.locator(".people li").first().waitFor());
  await report("Desk of 20,000, searching", desk, async () => {
    await desk.getByLabel("Name, number, code or column").fill("高橋 19999");
    await desk.locator(".people li:only-child").waitFor();
  });
});

test("a hall's janken", async () => {
  const draw = await venue.janken({ title: "Hall", mode: "classic", opening_seconds: 600 });
  const seats = [];
  const handOf = (seat) => BigInt(seat + 11) ** 23n % 1_999_999_999_981n;
  await inLanes(async (seat) => seats.push(await draw.seat(`髙橋 ${seat}`, handOf(seat))));
  await draw.lock();
  const last = seats.pop();
  await inLanes((seat) => seats[seat]?.open());
  const screen = await slowPage(draw.screen_url);
  await screen.locator(".seconds").waitFor();
  await report("Big screen, from the last opening to the hands in janken", screen, async () => {
    await last.open();
    await screen.waitForFunction(() => document.querySelector(".callout"));
  });
});
