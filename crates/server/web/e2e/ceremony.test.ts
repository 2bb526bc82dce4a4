/** The ceremony: its beats, its remote, and what each screen and phone shows meanwhile. */

import { expect, test } from "vitest";
import { follow, namesOnStage, press, sees, skipCeremony, throwHand } from "./actions";
import { ORIGIN, useVenue } from "./venue";

const venue = useVenue();
const GALA = {
  title: "Gala",
  prizes: [
    { count: 1, label: "Bicycle" },
    { count: 1, label: "Cake" },
    { count: 3, label: "Mug" },
  ],
  source: { kind: "dice" },
  reveal: "held",
  absence: "replace",
};
const GUESTS = ["Aoi", "Ben", "Cat", "Dan", "Eri", "Fay", "Gen"];

/** Held at its first beat, with its guests' names in the order of the ranking. */
async function heldDraw() {
  const draw = await venue.draw({ ...GALA, invite: GUESTS, seat_everyone: true });
  await draw.lock();
  await draw.roll();
  const order = (await draw.transcript()).ranking.map(({ seat }) => GUESTS[seat]);
  const cards = await draw.invitations();
  const phoneOf = (name) =>
    venue.phone(`${draw.join_url}#invitation=${cards.find((card) => card.name === name).code}`);
  const screen = await venue.device();
  await screen.goto(draw.screen_url);
  await sees(screen, "The result is in");
  return { draw, order, phoneOf, screen };
}

const names = (screen) => expect.poll(() => namesOnStage(screen));
const text = (page) => page.locator("body").innerText();

test("the desk is the remote, and each phone lights up only as the screen names it", async () => {
  const { draw, order, phoneOf, screen } = await heldDraw();
  const [top, cake, reserve, last] = await Promise.all(
    [0, 1, 5, 6].map((at) => phoneOf(order[at])),
  );
  const verifier = await venue.phone(draw.join_url.replace("play", "verify"));
  const desk = await venue.phone(draw.desk_url);
  for (const phone of [top, cake, reserve, last]) await sees(phone, "Watch the screen!");
  await sees(verifier, "being announced");
  await sees(desk, "Next: Prize · Mug");
  expect(await text(desk)).not.toMatch(new RegExp(GUESTS.join("|")));

  await press(desk, "Cake 1 to name");
  await sees(desk, "Next: Prize · Cake");
  await press(desk, "Next");
  await sees(screen, "1 winner");
  await sees(desk, "Next: Winners");
  await press(desk, "Next");
  await screen.locator(".roll").waitFor();
  expect(await text(cake)).toContain("Watch the screen!");
  await names(screen).toEqual([order[1]]);
  await sees(cake, "You win\nCake");

  await press(desk, "Not here");
  await sees(screen, "The prize passes to");
  await names(screen).toEqual([order[5]]);
  await sees(reserve, "Passed down to you\nCake");
  await sees(cake, "marked you absent");
  for (const phone of [top, last]) expect(await text(phone)).toContain("Watch the screen!");

  await press(desk, "Winners one by one");
  await desk.getByRole("button", { name: "Winners one by one", pressed: true }).waitFor();
  await press(desk, "Next");
  await sees(desk, "Next: Winners");
  await press(desk, "Next");
  await names(screen).toEqual([order[4]]);
  await sees(screen, "1 of 3");
  await press(desk, "Name the other 2 at once");
  await names(screen).toEqual([order[2], order[3]]);

  await press(desk, "Skip to the result");
  await press(desk, "Show everything");
  await names(screen).toEqual([0, 5, 2, 3, 4].map((at) => order[at]));
  await sees(top, "You win\nBicycle");
  await sees(last, "You are reserve 1");
  await sees(verifier, "The transcript holds.");
});

test("no key, reload or new round gives anything away, and the place is kept", async () => {
  const { draw, order, screen } = await heldDraw();
  await screen.keyboard.down("PageDown");
  await sees(screen, "3 winners");
  // A key that is held down, and then a clicker's start button.
  for (let repeat = 0; repeat < 9; repeat++) await screen.keyboard.down("PageDown");
  await screen.keyboard.up("PageDown");
  for (const key of ["F5", "Escape", "F5", "Escape", "End", "Enter"])
    await screen.keyboard.press(key);

  const desk = await venue.phone(draw.desk_url.replace("desk", "again"));
  await sees(desk, "finish its ceremony first");
  expect(await desk.getByRole("button", { name: "Start the round" }).count()).toBe(0);
  await draw.again({ title: "Second" });
  await sees(screen, "Go to the latest round");
  const second = await venue.phone(draw.screen_url);
  await second.reload();
  for (const page of [screen, second]) await sees(page, "3 winners");
  expect((await draw.view()).held).toBe(true);

  await screen.keyboard.press("PageDown");
  await names(second).toEqual(order.slice(2, 5));
  await screen.keyboard.press("PageUp");
  await sees(second, "3 winners");
  await skipCeremony(second);
  await sees(screen, "Second · Round 2");
});

test("a clicker alone marks a winner absent", async () => {
  const { order, screen } = await heldDraw();
  await screen.keyboard.press("PageDown");
  await sees(screen, "3 winners");
  await screen.keyboard.press("PageDown");
  await names(screen).toHaveLength(3);
  // Past "Close" and the language, to the second name.
  for (const key of [".", "PageDown", "PageDown", "PageDown", "."])
    await screen.keyboard.press(key);
  await names(screen).toEqual([order[5]]);
  expect(await screen.locator(".absentees bdi").innerText()).toBe(order[3]);
});

test("two seats on one phone each light up in their turn", async () => {
  const { draw, order, phoneOf } = await heldDraw();
  const phone = await phoneOf(order[6]);
  await sees(phone, "Watch the screen!");
  const { code } = (await draw.invitations()).find(({ name }) => name === order[2]);
  await phone.goto("about:blank");
  await phone.goto(`${draw.join_url}#invitation=${code}`);
  await sees(phone, order[2]);
  for (const to of ["next", "next"]) await draw.step(to);
  await sees(phone, "You win\nMug");
  await sees(phone, "Watch the screen!");
});

test("a result that is not held plays by itself, from the hands to the winners", async () => {
  const draw = await venue.janken({ title: "Reveal", prizes: [{ count: 1, label: "Cake" }] });
  const seats = [await draw.seat("Aoi", 1), await draw.seat("Ben", 2)];
  await draw.lock();
  for (const seat of seats) await seat.open();
  const screen = await venue.device();
  await screen.clock.install();
  await screen.goto(draw.screen_url);
  for (const scene of ["Jan, ken, pon!", "And… spin!", "1 winner", "Congratulations!"]) {
    await sees(screen, scene);
    await expect
      .poll(async () => {
        await screen.clock.runFor(500);
        return text(screen);
      })
      .not.toContain(scene);
  }
  await screen.reload();
  await sees(screen, "Details");
});

test("a stand-off is called one on the screen and on phones, and its lots are named", async () => {
  const prizes = [{ count: 13, label: "Pencil" }];
  const draw = await venue.janken({ title: "Aiko", hands: "3", mode: "classic", prizes });
  const [phone, seats] = [await venue.phone(draw.join_url), []];
  await throwHand(phone, "Aoi");
  for (let index = 0; index < 19; index++) seats.push(await draw.seat(`No. ${index}`, index % 3));
  await draw.lock();
  for (const seat of seats) await seat.open();
  await expect.poll(() => phone.locator(".result h2").innerText()).toBe("Stand-off");
  await draw.step("pace", { plays_itself: false });
  const screen = await venue.phone(draw.screen_url);
  await sees(screen, "Stand-off: every hand was thrown.");
  for (const to of ["next", "next"]) await draw.step(to);
  await sees(screen, "Drawn by lot");
  await names(screen).toHaveLength(13);
});

test("the pages hold a result that has prizes", async () => {
  const host = await venue.device();
  for (const [prize, reveal] of [
    ["Cake", "held"],
    ["", "at_once"],
  ]) {
    await host.goto(venue.hostLink);
    await host.getByLabel("Title").fill("Party");
    await host.getByLabel("Prize 1", { exact: true }).fill(prize);
    await press(host, "Create and show the QR code");
    await sees(host, "Scan to join");
    expect((await venue.api(`draws/${new URL(host.url()).searchParams.get("d")}`)).reveal).toBe(
      reveal,
    );
  }
});

test("a rehearsal is marked, has the real draw's prizes, and leaves nothing behind", async () => {
  const draw = await venue.draw(GALA);
  await draw.host("/look", { theme: "light" }, "PATCH");
  const [host, before] = [await venue.device(), await draw.host("/screen")];
  await host.goto(venue.hostLink);
  await follow(host, "Host's desk");
  await press(host, "Rehearse with made-up guests");
  for (const words of ["[Rehearsal] Gala", "nothing here counts", "Test Otter", "Bicycle"])
    await sees(host, words);
  expect(await host.locator("html.light").count()).toBe(1);
  const id = new URL(host.url()).searchParams.get("d");
  await sees(await venue.phone(`${ORIGIN}/play?d=${id}`), "[Rehearsal] Gala");
  await press(host, "Lock the draw");
  await press(host, "Lock now");
  await sees(host, "Roll 1 of 10");

  await press(host, "End the rehearsal");
  await sees(host, "Rehearse with made-up guests");
  expect(host.url()).toContain(draw.id);
  expect(await draw.host("/screen")).toEqual(before);
  await sees(await venue.phone(`${ORIGIN}/play?d=${id}`), "There is no such draw");
});
