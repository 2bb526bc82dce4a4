/** Slips of the finger, slow networks, many tabs and printers. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { namesInRanking, press, sees, throwHand } from "./actions";
import { KEY, ORIGIN, useVenue } from "./venue";

const venue = useVenue();
const text = (page) => page.locator("body").innerText();
const DICE = { source: { kind: "dice" } };

async function finishedList(count, prizes = []) {
  const invite = Array.from({ length: count }, (_, at) => `Pupil ${at}`);
  const draw = await venue.draw({ title: "Class", ...DICE, invite, prizes, list_only: true });
  await draw.lock();
  await draw.roll();
  return draw;
}

test("the ranking's heading stays clean as it scrolls, and paper gets every row and no button", async () => {
  const desk = await venue.device();
  await desk.goto((await finishedList(137)).desk_url);
  await desk.locator(".ranking-rows").evaluate((rows) => {
    rows.scrollIntoView();
    rows.scrollTop = 300;
  });
  const { x, y, height } = await desk.getByRole("columnheader", { name: "Name" }).boundingBox();
  expect(
    await desk.evaluate((at) => document.elementFromPoint(...at).tagName, [x + 20, y + height / 2]),
  ).toBe("TH");

  await desk.emulateMedia({ media: "print" });
  await desk.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await namesInRanking(desk)).toHaveLength(137);
  expect(await desk.locator("button:visible, .button:visible").count()).toBe(0);
  expect(
    await desk.locator(".ranking-rows").evaluate((rows) => rows.scrollHeight - rows.clientHeight),
  ).toBe(0);
});

test("what is cancelled while offline never happens", async () => {
  const draw = await venue.draw({ title: "Offline", ...DICE });
  await draw.seat("Aoi", 1);
  for (const [url, buttons] of [
    [draw.screen_url, ["Lock the draw", "Lock now", "Not yet"]],
    [draw.desk_url, ["Lock the draw", "Lock now", "Cancel"]],
    [draw.desk_url, ["Delete", "Delete for good", "Cancel"]],
  ]) {
    const page = await venue.phone(url);
    await press(page, buttons[0]);
    await page.context().setOffline(true);
    await press(page, buttons[1]);
    await sees(page, "Still trying");
    expect((await page.locator(".offline").boundingBox()).y).toBe(0);
    await press(page, buttons[2]);
    await page.context().setOffline(false);
    await expect.poll(() => text(page)).not.toContain("Still trying");
    expect((await draw.view()).phase).toBe("open");
  }
});

test("Create makes one draw, however slowly the next page comes", async () => {
  const host = await venue.device();
  await host.goto(venue.hostLink);
  await host.getByLabel("Title").fill("Only once");
  await host.reload();
  let arrive: () => void;
  const slowness = new Promise((resolve) => {
    arrive = resolve;
  });
  await host.route(/screen\?/, (route) => slowness.then(() => route.continue()));
  const { x, y } = await host
    .getByRole("button", { name: "Create and show" })
    .evaluate((button) => {
      button.scrollIntoView();
      return button.getBoundingClientRect().toJSON();
    });
  await Promise.all([host.waitForRequest(/screen\?/), host.mouse.dblclick(x + 9, y + 9)]);
  await host.mouse.click(x + 9, y + 9);
  arrive();
  await sees(host, "Scan to join");
  const { draws } = await venue.api("draws", undefined, KEY);
  expect(draws.filter(({ title }) => title === "Only once")).toHaveLength(1);
});

test("Create gives one draw after a lost reply and a reload, and a second when it is meant", async () => {
  const host = await venue.device();
  const count = async () =>
    (await venue.api("draws", undefined, KEY)).draws.filter(({ title }) => title === "Twice")
      .length;
  const loseReply = async (route) => {
    const request = route.request();
    if (request.method() !== "POST") return route.fallback();
    const { authorization, "idempotency-key": key } = request.headers();
    await fetch(`http://127.0.0.1:${venue.port}/api/draws`, {
      method: "POST",
      headers: { authorization, "idempotency-key": key },
      body: request.postData(),
    });
    await route.abort();
  };
  await host.route(/api\/draws$/, loseReply);
  await host.goto(venue.hostLink);
  await host.getByLabel("Title").fill("Twice");
  await press(host, "Create and show the QR code");
  await sees(host, "The server did not answer");
  expect(await count()).toBe(1);
  await host.unrouteAll();
  await host.reload();
  await press(host, "Create and show the QR code");
  await sees(host, "Scan to join");
  expect(await count()).toBe(1);

  await host.goto(venue.hostLink);
  await host.getByLabel("Title").fill("Twice");
  await press(host, "Create and show the QR code");
  await sees(host, "Scan to join");
  expect(await count()).toBe(2);
});

test("a file that the disk has no room for is refused for good, in words of its own", async () => {
  const draw = await venue.draw({ title: "Full" });
  const page = await venue.phone(draw.desk_url.replace("desk", "look"));
  // The server's own tests fill a real disk, and get this answer.
  await page.route(/media\/music$/, (route) =>
    route.fulfill({ status: 507, json: { error: "disk_full", message: "" } }),
  );
  const file = { name: "song.mp3", mimeType: "audio/mpeg", buffer: Buffer.from("ID3") };
  await page.getByLabel("Your own music").setInputFiles(file);
  await sees(page, "disk is nearly full");
});

test("eight host tabs leave a connection for the lock, and all follow it", async () => {
  const draw = await venue.draw({ title: "Tabs", ...DICE });
  await draw.seat("Aoi", 1);
  const [first, held] = [await venue.device(), new Set()];
  const context = first.context();
  context.on("request", (request) => request.url().includes("after=") && held.add(request));
  for (const end of ["requestfinished", "requestfailed"])
    context.on(end, (request) => held.delete(request));
  for (let count = 0; count < 8; count++) {
    const tab = count === 0 ? first : await context.newPage();
    await tab.goto(count % 4 ? draw.desk_url : draw.screen_url);
    await sees(tab, "Lock the draw");
  }
  await expect.poll(() => held.size).toBe(2);
  await press(first, "Lock the draw");
  await press(first, "Lock now");
  for (const tab of context.pages()) await sees(tab, "Roll 1 of 10");
});

test.each(["dice", "janken"])(
  "eight cards in the tabs of one phone share one long poll, with %s",
  async (kind) => {
    const invite = Array.from({ length: 8 }, (_, at) => `Pupil ${at}`);
    const draw = await venue.draw({ title: "Cards", invite, source: { kind } });
    const [first, held] = [await venue.device(), new Set()];
    const context = first.context();
    context.on("request", (request) => request.url().includes("after=") && held.add(request));
    for (const end of ["requestfinished", "requestfailed"])
      context.on(end, (request) => held.delete(request));
    for (const [at, { code }] of (await draw.invitations()).entries()) {
      const tab = at === 0 ? first : await context.newPage();
      await tab.goto(`${draw.join_url}#invitation=${code}`);
      await throwHand(tab);
      await expect.poll(() => held.size).toBe(1);
    }
    await draw.lock();
    if (kind === "dice") await draw.roll();
    for (const tab of context.pages())
      await expect.poll(() => tab.locator(".result").count()).toBe(8);
    if (kind === "janken") await sees(first, "Every seat opened its hand (8 of 8)");
  },
);

test("a classic hand is hidden from the next player, and a typed name survives a reload", async () => {
  const draw = await venue.janken({ title: "Classic", hands: "3", mode: "classic" });
  const phone = await venue.phone(draw.join_url);
  await phone.getByLabel("Your name").fill("Aoi");
  await phone.reload();
  expect(await phone.getByLabel("Your name").inputValue()).toBe("Aoi");
  await throwHand(phone, undefined, 120);
  const lookAgain = [
    () => {},
    () => press(phone, "Add someone without a phone").then(() => press(phone, "Not now")),
    () => phone.reload(),
  ];
  for (const step of lookAgain) {
    await step();
    await sees(phone, "You are in!");
    expect([await phone.locator(".ring").count(), (await text(phone)).includes("Paper")]).toEqual([
      0,
      false,
    ]);
  }
});

test("on a shared phone, a double tap makes one throw", async () => {
  const draw = await venue.janken({ title: "Shared" });
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Aoi");
  await press(phone, "Add someone without a phone");
  await throwHand(phone, "Ben");
  await expect.poll(async () => (await draw.view()).seat_count).toBe(2);
  await draw.lock();
  await sees(phone, "2nd");
  const second = await draw.again({});
  await press(phone, "Go to the next round");
  await phone.getByRole("button", { name: "Throw at random" }).dblclick({ delay: 80 });
  await sees(phone, "Pass the phone to Ben");
  await press(phone, "I have it");
  expect(await phone.getByLabel("Your name").inputValue()).toBe("Ben");
  expect((await second.view()).seat_count).toBe(1);
});

test("a result card's number is labelled, and a winner is not offered a round without winners", async () => {
  const draw = await venue.draw({ title: "Card", ...DICE, prizes: [{ count: 1, label: "Cake" }] });
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Chika");
  await draw.lock();
  await draw.roll();
  await sees(phone, "Player no.\n1");
  expect(await phone.locator(".result .player").innerText()).toBe("Chika");
  await draw.again({ players: "except_winners" });
  await sees(phone, "for other players");
  expect(await text(phone)).not.toContain("Go to the next round");
});

test("the verify page follows a hidden name and an absence", async () => {
  const draw = await finishedList(3, [{ count: 1, label: "Cake" }]);
  const [first, second] = (await draw.transcript()).ranking.map(({ seat }) => seat);
  const page = await venue.phone(draw.join_url.replace("play", "verify"));
  await sees(page, `Pupil ${first} Cake`);
  await draw.host(`/seats/${first}/remarks`, { kind: "hidden" });
  await expect.poll(() => text(page)).not.toContain(`Pupil ${first}`);
  await draw.host(`/seats/${first}/remarks`, { kind: "absent" });
  await sees(page, `Pupil ${second} Cake`);
});

test("the verify page blames an edited prize on the terms, and gives a lost comma's line", async () => {
  const file = readFileSync(
    new URL("../../../draw/tests/vectors/valid-spin.json", import.meta.url),
    "utf8",
  );
  const page = await venue.phone(`${ORIGIN}/verify`);
  for (const [edited, words] of [
    [file.replace("Mug", "Car"), "so the terms"],
    [file.replace('2026",', '2026"'), "from line 5"],
  ]) {
    const upload = { name: "draw.json", mimeType: "", buffer: Buffer.from(edited) };
    await page.getByLabel("Check a transcript file").setInputFiles(upload);
    await sees(page, words);
  }
});

test("as in Safari: the screen is kept on from a tap, and Enter confirms Japanese input", async () => {
  const draw = await venue.janken({ title: "Safari" });
  const phone = await venue.device({ hasTouch: true });
  await phone.addInitScript(() => {
    const request = async () => {
      if (!window.event?.isTrusted) throw new DOMException("", "NotAllowedError");
      window.isKeptOn = true;
      return new EventTarget();
    };
    navigator.wakeLock = { request };
  });
  await phone.goto(draw.join_url);
  const name = phone.getByLabel("Your name");
  await name.fill("あおい");
  await name.dispatchEvent("keydown", { key: "Enter", keyCode: 229, isComposing: false });
  expect(await name.evaluate((field) => field === document.activeElement)).toBe(true);
  await throwHand(phone);
  await expect
    .poll(async () => {
      await phone.getByText("You are in!").tap();
      return phone.evaluate(() => window.isKeptOn);
    })
    .toBe(true);
});
