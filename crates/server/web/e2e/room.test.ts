/** Janken rooms, played by touch on real pages. */

import { expect, test } from "vitest";
import { scanQrCode, sees, standingsOn, swipeUpFrom, tap } from "./actions";
import { enter, joinAndThrow, openRoom, throwAt } from "./rooms";
import { ORIGIN, useVenue } from "./venue";

const venue = useVenue({ flags: ["--rooms"] });
const text = (page) => page.locator("body").innerText();

/** When the chant began on the page, and when its result appeared. */
function recordMoments(page) {
  return page.evaluate(() => {
    window.moments = {};
    new MutationObserver(() => {
      for (const part of ["chant", "verdict"])
        if (document.querySelector(`.${part}`)) window.moments[part] ??= Date.now();
    }).observe(document.body, { subtree: true, childList: true });
  });
}

test("eight friends find out who pays, and play again", async () => {
  const names = ["Aoi", "Ben", "Cat", "<b>Dan</b>", "Eri", "Finn", "Gus", "Hana"];
  const angles = [50.5, 34.5, 100.5, 140.5, 10.5, 170.5, 80.5, 120.5];
  const starter = await venue.phone(ORIGIN, { isMobile: true });
  await starter.getByRole("button", { name: "Play janken" }).tap();
  const link = await scanQrCode(starter);
  const phones = [starter];
  for (const _ of names.slice(1)) phones.push(await venue.phone(link));
  for (const [at, phone] of phones.entries()) if (at > 0) await enter(phone, names[at]);
  for (const [at, phone] of phones.entries()) if (at > 0) await throwAt(phone, angles[at]);
  // The starter has been holding up the code, and is waited for.
  await sees(starter, "Start without playing myself");
  expect(await text(phones[1])).not.toMatch(/\d°/);
  for (const phone of phones) await recordMoments(phone);
  await enter(starter, names[0]);
  await throwAt(starter, angles[0]);

  for (const phone of phones) {
    await sees(phone, "Eri loses");
    expect((await phone.locator(".callout bdi").allTextContents()).sort()).toEqual(
      names.toSorted(),
    );
    expect(await text(phone)).not.toMatch(/[0-9a-f]{4} [0-9a-f]{4}|\d{5}/);
    const { chant, verdict } = await phone.evaluate("moments");
    expect(chant).toBeLessThan(verdict);
  }
  const rows = await standingsOn(starter);
  expect([rows[0], rows[5], rows[7]]).toEqual([
    "1 Finn 170° +656°",
    "6 Aoi you 50° −304°",
    "8 Eri 10° −624°",
  ]);
  const bouts = await starter.locator(".featured .bouts tr").allInnerTexts();
  expect(bouts.slice(0, 4)).toEqual(["○ Beat", "Eri\t10°\t+40°", "Ben\t34°\t+16°", "● Lost to"]);
  await sees(starter, "Which hand would have won?");
  await sees(phones[4], "That is you. Bad luck!");
  await swipeUpFrom(starter, starter.locator(".hub"));
  await expect.poll(() => starter.evaluate("scrollY")).toBeGreaterThan(50);
  expect(await standingsOn(starter)).toEqual(rows);

  // One tap opens the next game, and takes nobody else's result away.
  await tap(phones[1], "Again");
  await sees(starter, "0 of 8 ready");
  await sees(starter, "Eri loses");
  await throwAt(phones[1], 90.5);
  await tap(starter, "Again");
  await throwAt(starter, 45.5);
  await starter.getByRole("button", { name: "Go on without" }).tap();
  await sees(phones[1], "Aoi loses");
  expect((await phones[1].locator(".games-so-far li").allInnerTexts()).sort()).toEqual([
    "Aoi lost 1",
    "Eri lost 1",
    "So far",
  ]);
  await tap(phones[7], "Join again");
  await sees(phones[7], "Touch the wheel to pick");
  await sees(starter, "0 of 3 ready");
});

test("the starter can wait for more people, and a replay's places are those of the whole game", async () => {
  const room = await openRoom(venue, { hands: 3, decides: "order" });
  const starter = await venue.phone(room.starter_url);
  await starter.getByLabel("Wait for more people").check();
  await enter(starter, "Aoi");
  const ben = await room.enter("Ben");
  const openings = [await ben.throwHand(0)];
  await throwAt(starter, 0);
  await sees(starter, "Start with these 2");
  openings.push(await (await room.enter("Cat")).throwHand(1));
  await tap(starter, "Start with these 3");
  await expect.poll(async () => (await room.view()).round.phase).toBe("locked");
  for (const open of openings) await open();
  await sees(starter, "A tie for 2nd!");
  await tap(starter, "Throw again");
  await throwAt(starter, 240);
  await sees(starter, "1 of 2 ready");
  await room.play([await ben.throwHand(0)]);
  await sees(starter, "For 2nd to 3rd place");
  expect(await starter.locator(".order li").allInnerTexts()).toEqual(["1 Cat", "2 Ben", "3 Aoi"]);
  expect(await standingsOn(starter)).toEqual(["2 Ben Rock +1", "3 Aoi you Scissors −1"]);
});

test("no phone shows a result while the server's countdown runs", async () => {
  const room = await openRoom(venue);
  const open = await (await room.enter("Ben")).throwHand(0);
  const phone = await joinAndThrow(venue, room, "Aoi", 90);
  await phone.route(/api.*\/room/, async (route) => {
    const { pathname } = new URL(route.request().url());
    const secret = route.request().headers().authorization.split(" ")[1];
    const json = await venue.api(pathname.replace("/api/", ""), undefined, secret);
    await route.fulfill({
      json: { ...json, countdown_ms_left: json.round.phase === "done" ? 600_000 : 0 },
    });
  });
  const fetched = phone.waitForResponse(/transcript/);
  // The poll that is under way was not intercepted.
  await phone.reload();
  await sees(phone, "Your hand is sealed");
  await room.play([open]);
  await fetched;
  await sees(phone, "Ready?");
  expect(await text(phone)).not.toMatch(/Ben|°/);
});

test("a laptop starts the game without playing, and a tie is thrown again by the tied", async () => {
  const laptop = await venue.device();
  await laptop.goto(venue.hostLink);
  await laptop.getByRole("button", { name: "Play janken" }).click();
  await laptop.getByText("Change", { exact: true }).click();
  await laptop.getByRole("radio", { name: "Who wins" }).click();
  await sees(laptop, "For a winner");
  const link = await scanQrCode(laptop);
  const phones = [await venue.phone(link), await venue.phone(link), await venue.phone(ORIGIN)];
  await phones[2].locator("#code").fill(await laptop.locator(".room-code").innerText());
  await tap(phones[2], "Join");
  await enter(phones[0], "Aoi");
  await enter(phones[1], "Ben");
  await sees(phones[2], "0 of 2 ready");
  await phones[2].locator("#name").fill("Ben");
  await tap(phones[2], "Join");
  await sees(phones[2], "Someone here has that name.");
  await tap(phones[2], "Join");
  await sees(laptop, "0 of 3 ready");
  await throwAt(phones[0], 10);
  await sees(laptop, "1 of 3 ready");
  await laptop.getByRole("radio", { name: "3", exact: true }).click();
  await sees(phones[0], "The number of hands has changed");
  for (const [at, phone] of phones.entries()) {
    await sees(phone, "Paper beats rock");
    await throwAt(phone, [0, 120, 120][at]);
  }
  await sees(laptop, "A tie for 1st!");
  await sees(laptop, "Ben #2, Ben #3 throw again.");
  await sees(phones[0], "0 of 2 ready");
  expect(await phones[0].locator(".onward").count()).toBe(0);
  // The starter has gone, and the game goes on.
  await laptop.close();
  for (const at of [1, 2]) {
    await tap(phones[at], "Throw again");
    await throwAt(phones[at], 120 * at);
  }
  await sees(phones[0], "Ben #3 wins");
  await tap(phones[0], "The throw before");
  expect((await standingsOn(phones[0]))[2]).toBe("3 Aoi you Rock −1");
});

test("a reload, a sleeping phone and a restart lose nobody's seat", async () => {
  const room = await openRoom(venue);
  const [aoi, ben] = [
    await joinAndThrow(venue, room, "Aoi", 90),
    await joinAndThrow(venue, room, "Ben", 20),
  ];
  await aoi.reload();
  await sees(aoi, "Your hand is sealed");
  await ben.context().setOffline(true);
  await room.play([]);
  await sees(aoi, "Wake the phone of Ben!");
  await venue.killServer();
  await venue.startServer();
  await ben.context().setOffline(false);
  for (const phone of [aoi, ben]) await sees(phone, "Ben loses");
  await ben.reload();
  await sees(ben, "Ben loses");
  expect(await text(ben)).not.toContain("set aside");
  await ben.getByText("Correct your name").tap();
  await ben.locator("#name").fill("Benji");
  await tap(ben, "Save");
  await tap(aoi, "Again");
  await sees(aoi, "Benji");
});

test("a hand that does not open is named, thrown again and counted", async () => {
  const room = await openRoom(venue);
  const [ben, cat] = [await room.enter("Ben"), await room.enter("Cat")];
  const [open] = [await ben.throwHand(1), await cat.throwHand(2)];
  const phone = await joinAndThrow(venue, room, "Aoi", 90);
  await room.play([open]);
  await sees(phone, "Wake the phone of Cat!");
  await sees(phone, "No hand came from the phone of Cat");
  await throwAt(phone, 270);
  await sees(phone, "1 of 3 ready");
  await room.act({ act: "leave", person: 2 }, cat.pass);
  const again = await ben.throwHand(1);
  await expect.poll(async () => (await room.view()).round.phase).toBe("locked");
  await again();
  await sees(phone, "Aoi loses");
  await sees(phone, "Throws set aside before this result: 1");

  // A server that keeps quiet about it is contradicted.
  await phone.route(/api.*\/room/, async (route) => {
    const view = await room.view();
    view.games[0].throws.shift();
    return route.fulfill({ json: { ...view, you: 3 } });
  });
  await phone.reload();
  await sees(phone, "Throws set aside before this result: 1");
});

test("a server that lies is caught in plain words", async () => {
  const room = await openRoom(venue, { hands: 5 });
  const bots = [await room.enter("Ben"), await room.enter("Cat")];
  const openings = [await bots[0].throwHand(2), await bots[1].throwHand(3)];
  const phone = await joinAndThrow(venue, room, "Aoi", 0);
  await room.play(openings);
  await sees(phone, "Cat loses");
  const other = await openRoom(venue, { hands: 5 });
  await other.play([
    await (await other.enter("Aoi")).throwHand(0),
    await (await other.enter("Ben")).throwHand(1),
  ]);

  const lies = [
    [
      "a hand for Ben that is not the one which their phone sealed",
      (file) => (file.seats[0].hand = "4"),
    ],
    ["gives Cat a score or a place that does not follow", (file) => (file.ranking[2].score = "1")],
    ["a score or a place that does not follow", (file) => file.ranking.reverse()],
    [
      "changed the players or their hands",
      async (file) => Object.assign(file, await venue.api(`draws/${other.id}/transcript`)),
    ],
    ["changed what was being decided", (_, view) => (view.games[0].decides = "winner")],
    ["counted a hand in your name", (_, view) => view.games[0].throws[0].people.reverse()],
  ];
  for (const [words, lie] of lies) {
    const [file, view] = [
      await venue.api(`draws/${room.id}/transcript`),
      { ...(await room.view()), you: 3 },
    ];
    await lie(file, view);
    await phone.route(/api.*\/transcript/, (route) => route.fulfill({ json: file }));
    await phone.route(/api.*\/room/, (route) => route.fulfill({ json: view }));
    await phone.reload();
    await sees(phone, words);
    expect(await text(phone)).toContain("Do not accept this result.");
    expect(await text(phone)).not.toMatch(/loses|wins|Ranking/);
  }
});

test("the host's list has the room, and its players are told when it is deleted", async () => {
  const room = await openRoom(venue);
  const phone = await joinAndThrow(venue, room, "Aoi", 90);
  const host = await venue.device();
  await host.goto(venue.hostLink);
  const entry = host.locator(".past li").first();
  expect(await entry.getByRole("link", { name: "Go to the room" }).getAttribute("href")).toContain(
    room.id,
  );
  await entry.getByRole("button").first().click();
  await entry.locator(".primary").click();
  await sees(phone, "This room is gone");
  await phone.getByRole("button", { name: "Play janken" }).tap();
  await sees(phone, "Scan to join");
});
