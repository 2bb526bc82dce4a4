/** Who may run a draw, and what a host cannot hide. */

import { expect, test } from "vitest";
import { follow, lock, manage, press, rollDice, scan, sees } from "./actions";
import { useVenue } from "./venue";

const venue = useVenue();
const invite = ["Ann", "Ben"].map((name) => ({ name, columns: { Floor: "Attic" } }));
const PARTY = { title: "Party", invite, seat_everyone: true, prizes: [{ count: 1, label: "TV" }] };

async function remoteLink(desk) {
  await desk.getByText("Use a phone as the remote").click();
  return scan(desk.locator(".hand-over svg"));
}

test("a remote runs two rounds, and is offered nothing that only the desk may do", async () => {
  const draw = await venue.draw(PARTY);
  const link = await remoteLink(await venue.phone(draw.desk_url));
  expect(link).not.toContain(draw.host_token);
  const [remote, refused] = [await venue.phone("about:blank"), []];
  remote.on("response", (reply) => reply.status() === 403 && refused.push(reply.url()));
  const lacksDeskControls = async () =>
    expect(await remote.locator("body").innerText()).not.toMatch(
      /Attic|Delete|List and cards|as the remote|Wi-Fi|Correct the|new code|Rename|Hide the|Limit it|Choose a file|Spread/,
    );
  await remote.goto(link);
  await manage(remote, "Ann");
  await remote.getByRole("dialog").getByText("Ann").waitFor();
  await lacksDeskControls();
  await press(remote, "Close");
  await lock(remote);
  await rollDice(remote);
  await remote.locator(".team-switch").click();
  await lacksDeskControls();
  await press(remote, "Deal the teams");
  await sees(remote, "Team 2");
  await follow(remote, "Play again");
  await sees(remote, "Start the round");
  await lacksDeskControls();
  await press(remote, "Start the round");
  await sees(remote, "Remote · Round 2");
  expect(refused).toEqual([]);
});

test("a remote's link does not cost a browser its desk", async () => {
  const draw = await venue.draw(PARTY);
  const desk = await venue.phone(draw.desk_url);
  const link = await remoteLink(desk);
  await desk.goto("about:blank");
  await desk.goto(link);
  await sees(desk, "Remote · Round 1");
  await desk.reload();
  await sees(desk, "Host's desk · Round 1");
});

test("signing out ends every other device, and this browser's big screen carries on", async () => {
  const draw = await venue.draw(PARTY);
  const [desk, otherDesk] = [await venue.phone(draw.desk_url), await venue.phone(draw.desk_url)];
  const screen = await desk.context().newPage();
  await screen.goto(draw.screen_url.split("#")[0]);
  const oldLink = await remoteLink(desk);
  const remote = await venue.phone(oldLink);
  for (const page of [screen, remote, otherDesk]) await sees(page, "Lock the draw");
  await press(desk, "Sign other devices out");
  await press(desk, "Sign them out");
  await sees(desk, "Other devices are signed out");
  for (const page of [remote, otherDesk]) await sees(page, "This device was signed out");

  await remote.goto("about:blank");
  await remote.goto(await desk.getByRole("textbox", { name: "The remote's link" }).inputValue());
  await lock(remote);
  for (const page of [screen, desk]) await sees(page, "Roll 1 of 10");
});

test("a first round that is deleted after its lock shows on every page of the next draw", async () => {
  const first = await venue.draw(PARTY);
  await first.lock();
  await first.roll();
  const fingerprint = (await first.view()).roster.slice(0, 32).replace(/.{4}(?=.)/g, "$& ");
  const desk = await venue.phone(first.desk_url);
  await press(desk, "Delete");
  await sees(desk, "its time and fingerprint, without names, will show");
  await Promise.all([desk.waitForURL(/host/), press(desk, "Delete for good")]);

  const second = await venue.draw(PARTY);
  const tells = async (page) => {
    await sees(page, "1 draw on this server was locked and then deleted");
    await sees(page, fingerprint);
  };
  const screen = await venue.device();
  await screen.goto(second.screen_url);
  await tells(screen);
  await second.lock();
  await sees(screen, "Roll 1 of 10");
  await tells(screen);
  await second.roll();
  const [record, verify] = [
    second.desk_url.replace("desk", "record"),
    second.join_url.replace("play", "verify"),
  ];
  for (const url of [second.desk_url, record, verify]) await tells(await venue.phone(url));
});
