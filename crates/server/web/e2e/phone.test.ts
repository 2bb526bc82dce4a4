/** The phone's page: who can use it, and what it does when the server misbehaves. */

import { expect, test } from "vitest";
import { rosterHash } from "../src/common/protocol/roster";
import { bytesLoaded, press, sees, throwHand, touchWheel } from "./actions";
import { ORIGIN, PHONE, useVenue } from "./venue";

const venue = useVenue();

/** Lets `edit` change the server's replies about this phone's seat. */
function tamper(phone, edit) {
  return phone.route(/\/seats\/\w+(\?|$)/, async (route) => {
    const path = route.request().url().split("/api/")[1];
    await route.fulfill({ json: edit(await venue.api(path), path.split(/[/?]/)[3]) });
  });
}

function countOpenings(phone) {
  const sent = [];
  phone.on("request", (request) => request.url().endsWith("/opening") && sent.push(request));
  return sent;
}

test("it is under 50 kB compressed, and fits a small screen", async () => {
  const draw = await venue.janken({ title: "Weight" });
  const phone = await venue.phone(draw.join_url);
  const button = await phone.getByRole("button", { name: "Throw at random" }).boundingBox();
  expect(button.y + button.height).toBeLessThan(PHONE.height);
  await throwHand(phone, "Aoi");
  await draw.lock();
  await sees(phone, "1st");
  const total = await bytesLoaded(phone);
  expect(total).toBeGreaterThan(10_000);
  expect(total).toBeLessThan(50_000);
});

test("the keyboard alone can throw, and the wheel speaks", async () => {
  const draw = await venue.janken({ title: "Keys", hands: "7" });
  const phone = await venue.phone(draw.join_url);
  await phone.getByLabel("Your name").focus();
  await phone.keyboard.type("Aoi");
  for (const key of ["Tab", "ArrowRight", "ArrowLeft", "ArrowLeft"])
    await phone.keyboard.press(key);
  const wheel = phone.getByRole("slider", { name: "Your hand" });
  expect(await wheel.getAttribute("aria-valuetext")).toBe("5, indigo");
  for (const key of ["Tab", "Enter"]) await phone.keyboard.press(key);
  await sees(phone, "You are in!");
  await draw.lock();
  await sees(phone, "1st");
  expect((await draw.transcript()).seats).toMatchObject([{ name: "Aoi", hand: "5" }]);
});

test.each([
  ["Paper", 120, 0],
  ["Scissors", 240, 1],
  ["Rock", 0, 2],
])("on three hands, %s beats what it should", async (sign, degrees, beaten) => {
  const draw = await venue.janken({ title: "Janken", hands: "3", mode: "classic" });
  const rival = await draw.seat("Rival", beaten);
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Aoi", degrees);
  await draw.lock();
  await rival.open();
  await sees(phone, sign);
  await sees(phone, "1st");
  await sees(phone, "+1");
});

test("it follows the browser's language, and remembers a switch", async () => {
  const draw = await venue.janken({ title: "言語" });
  const phone = await venue.phone(draw.join_url, { locale: "ja-JP" });
  await touchWheel(phone, 90.5);
  await press(phone, "この手を出す");
  await sees(phone, "入力してください");
  await press(phone, "English");
  await sees(phone, "Please fill this in");
  expect(await phone.locator(".ring-middle strong").innerText()).toBe("90°");
  await phone.reload();
  await sees(phone, "Throw at random");
  expect(await phone.locator("html").getAttribute("lang")).toBe("en");
});

test("it outlasts a lost reply and a crashed server", async () => {
  const draw = await venue.janken({ title: "Crash" });
  const phone = await venue.phone(draw.join_url);
  const loseReply = async (route) => {
    await venue.api(`draws/${draw.id}/seats`, route.request().postDataJSON());
    await route.abort();
  };
  await phone.route(/\/seats$/, loseReply, { times: 1 });
  const throttle = (route) => route.fulfill({ status: 429, json: { error: "a proxy's" } });
  await phone.route(/\/seats$/, throttle, { times: 1 });
  await throwHand(phone, "Aoi");
  await venue.killServer();
  await sees(phone, "Cannot reach the server");
  await venue.startServer();
  await expect.poll(() => phone.locator(".offline").innerText()).toBe("");
  await draw.lock();
  await sees(phone, "of 1 player");
});

test("a throw after the lock is told that it is too late", async () => {
  const draw = await venue.janken({ title: "Late" });
  const phone = await venue.phone("about:blank");
  await phone.route(/news/, () => {});
  await phone.goto(draw.join_url);
  await phone.getByLabel("Your name").fill("Late");
  await draw.seat("Aoi", 1);
  await draw.lock();
  await press(phone, "Throw at random");
  await sees(phone, "locked before your throw arrived");
  await sees(await venue.phone(draw.join_url), "closed to new players");
});

test("it does not open if the proof is false, and a true one later does not excuse that", async () => {
  const draw = await venue.janken({ title: "False proof", opening_seconds: 5 });
  const rival = await draw.seat("Ben", 1);
  const phone = await venue.phone(draw.join_url);
  const openings = countOpenings(phone);
  await tamper(phone, (view) => ({ ...view, proof: [draw.terms] }));
  await throwHand(phone, "Aoi");
  await draw.lock();
  await sees(phone, "Do not trust this draw");
  await phone.unrouteAll();
  await rival.open();
  await expect.poll(async () => (await venue.api(`draws/${draw.id}`)).phase).toBe("done");
  await phone.reload();
  await sees(phone, "Do not trust this draw");
  expect(openings).toEqual([]);
});

test("it never opens under a second roster, even one that holds its seat", async () => {
  const draw = await venue.janken({ title: "Two rosters", opening_seconds: 600 });
  await draw.seat("Ben", 1);
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Aoi");
  await Promise.all([phone.waitForResponse(/opening$/), draw.lock()]);

  await phone.goto("about:blank");
  const openings = countOpenings(phone);
  await tamper(phone, (view, commitment) => {
    const roster = rosterHash(draw.terms, [{ name: "Aoi", commitment }], null);
    return { ...view, seat: 0, seat_count: 1, proof: [], roster };
  });
  await phone.goto(draw.join_url);
  await sees(phone, "Do not trust this draw");
  expect(openings).toEqual([]);
});

test("an opening that the server drops is reported loudly", async () => {
  const draw = await venue.janken({ title: "Dropped", opening_seconds: 5 });
  const rival = await draw.seat("Ben", 1);
  const phone = await venue.phone(draw.join_url);
  await phone.route(/opening$/, (route) => route.fulfill({ json: { phase: "locked" } }));
  await throwHand(phone, "Aoi");
  await draw.lock();
  await rival.open();
  await sees(phone, "of 2 players");
  expect(await phone.getByRole("alert").innerText()).toContain("NOT counted");
  await phone.getByRole("link", { name: "Verify" }).click();
  await sees(phone, "does NOT count it");
});

test("a server that hides a dropped opening is caught by verifying", async () => {
  const draw = await venue.janken({ title: "Hidden", opening_seconds: 5 });
  const rival = await draw.seat("Ben", 1);
  const phone = await venue.phone(draw.join_url);
  await phone.route(/opening$/, (route) => route.fulfill({ json: { phase: "locked" } }));
  await tamper(phone, (view) => ({ ...view, opened: true, unopened_count: 0 }));
  await throwHand(phone, "Aoi");
  await draw.lock();
  await rival.open();
  await sees(phone, "This result comes from the server");
  await phone.getByRole("link", { name: "Verify" }).click();
  await sees(phone, "does NOT count it");
});

test("a throw in one tab stands in the other, and the seat opens once", async () => {
  const draw = await venue.janken({ title: "Tabs" });
  const phone = await venue.phone(draw.join_url);
  const [tab, stale] = [await phone.context().newPage(), await phone.context().newPage()];
  // A frozen tab hears nothing of the others.
  await stale.addInitScript(() => addEventListener("storage", (e) => e.stopImmediatePropagation()));
  for (const page of [tab, stale]) await page.goto(draw.join_url);
  await stale.getByLabel("Your name").fill("Second thoughts");
  await throwHand(phone, "Aoi");
  await sees(tab, "You are in!");
  await throwHand(stale);
  await draw.lock();
  for (const page of [phone, tab, stale]) await sees(page, "of 1 player");
  expect((await draw.transcript()).seats).toMatchObject([{ name: "Aoi" }]);
});

test("without storage it says so, and still plays round after round", async () => {
  const draw = await venue.janken({ title: "Private" });
  const phone = await venue.phone("about:blank");
  await phone.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
  });
  await phone.goto(draw.join_url);
  await throwHand(phone, "Aoi");
  await sees(phone, "cannot save your seat");
  await draw.lock();
  await sees(phone, "1st");
  await draw.again({ players: "everyone" });
  await press(phone, "Go to the next round");
  await throwHand(phone);
  await sees(phone, "Aoi");
});

test("one device holds more seats than a browser has connections", async () => {
  const draw = await venue.janken({ title: "Class", hands: "31", mode: "classic" });
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Pupil 0", 0);
  for (let pupil = 1; pupil < 8; pupil++) {
    await press(phone, "Add someone without a phone");
    await throwHand(phone, `Pupil ${pupil}`, (360 * pupil) / 31);
  }
  expect(await phone.locator(".ring").count()).toBe(0);
  await phone.reload();
  await sees(phone, "You are in!");
  await draw.lock();
  await expect.poll(() => phone.locator(".result").count()).toBe(8);
  await sees(phone, "Every seat opened its hand (8 of 8)");
  const { seats } = await draw.transcript();
  expect(seats.map(({ name, hand }) => name.endsWith(` ${hand}`))).not.toContain(false);
});

test.each([
  [[0, 1, 3], "No hand would have won outright"],
  [[0, 1], "2–3"],
])("against %j on seven hands, hindsight says: %s", async (rivals, verdict) => {
  const draw = await venue.janken({ title: "Hindsight", hands: "7", mode: "classic" });
  const seats = await Promise.all(rivals.map((hand) => draw.seat(`Friend ${hand}`, hand)));
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Aoi", (360 * 6) / 7);
  await draw.lock();
  for (const seat of seats) await seat.open();
  await sees(phone, verdict);
});

test("a code that leads nowhere says that codes expire", async () => {
  const { code } = await venue.draw({ title: "Elsewhere" });
  const phone = await venue.phone(ORIGIN);
  await phone.getByLabel("Draw code").fill(`${(Number(code[0]) + 1) % 10}${code.slice(1)}`);
  await press(phone, "Join");
  await sees(phone, "A code stops working a day after");
});

test("the room's code still works while someone is guessing", async () => {
  const draw = await venue.janken({ title: "Guessed at" });
  const guess = async (code) =>
    (await fetch(`http://127.0.0.1:${venue.port}/api/codes/${code}`)).status;
  const phone = await venue.phone(ORIGIN);
  await phone.getByLabel("Draw code").fill(draw.code);
  const statuses = [];
  // A free try comes back each second, so the guesser spends it just before each of the phone's.
  await phone.route(/api\/codes/, async (route) => {
    while ((await guess(1)) === 404);
    const response = await fetch(
      route.request().url().replace("draw.test", `127.0.0.1:${venue.port}`),
    );
    statuses.push(response.status);
    await route.fulfill({ status: response.status, json: await response.json() });
  });
  await press(phone, "Join");
  await sees(phone, "Throw at random");
  expect(statuses).toEqual([428, 200]);
});

test("someone whom the lock catches on a shared device is told", async () => {
  const draw = await venue.janken({ title: "Caught" });
  const phone = await venue.phone(draw.join_url);
  await throwHand(phone, "Aoi");
  await press(phone, "Add someone without a phone");
  await draw.lock();
  await sees(phone, "locked before the last person on this device threw");
});
