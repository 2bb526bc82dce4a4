/** A guest's whole path in the other two engines. scripts/check-browsers runs it. */

import { expect, test } from "vitest";
import { openRoom } from "../e2e/rooms";
import { ORIGIN, useVenue } from "../e2e/venue";
import { openBrowser } from "./webdriver";

const venue = useVenue();
const IS_STILL = `!document.querySelector(".shield, .chant") && document.getAnimations().every(
  ({ playState, effect }) => playState === "finished" || effect.getTiming().iterations > 1)`;

test.each(["Firefox", "WebKit"])("in %s, a guest joins, wins and verifies", async (engine) => {
  const draw = await venue.draw({
    title: "忘年会",
    prizes: [{ count: 2, label: "Cake" }],
    source: { kind: "dice" },
    reveal: "held",
  });
  const browser = await openBrowser(engine, venue.port);
  const sees = async (text, scene) => {
    await expect.poll(() => browser.evaluate("document.body.innerText")).toContain(text);
    await browser.screenshot(`${engine}-${scene}`);
  };
  await browser.resize({ width: 500, height: 900 });
  await browser.goto(ORIGIN);
  expect(await browser.evaluate("isSecureContext")).toBe(false);
  await browser.type("#code", draw.code);
  await browser.click("[type=submit]");
  await browser.type("#name", "Zoë");
  await browser.pointAt(".wheel", 120, 0);
  await sees("°", "wheel");
  await browser.click(".throws .primary");
  await sees("You are in!", "waiting");

  await draw.seat("さくら", 5);
  await draw.lock();
  await browser.reload();
  await sees((await draw.view()).roster.slice(0, 4), "locked");
  await draw.roll();
  await sees("Watch the screen!", "held");
  await draw.step("end");
  await sees("You win", "won");
  await browser.click("a[href^=verify]");
  await sees("this is your draw", "verified");

  // A Mac's host has WebKit on the projector.
  await browser.resize({ width: 1280, height: 800 });
  await browser.goto(draw.screen_url);
  await sees("さくら", "screen");
});

test.each(["Firefox", "WebKit"])(
  "in %s, a friend plays in a room, and on one phone",
  async (engine) => {
    const room = await openRoom(venue);
    const friends = [await room.enter("さくら"), await room.enter("Benjamin")];
    const openings = [await friends[0].throwHand(0), await friends[1].throwHand(100_000_000_000)];
    const browser = await openBrowser(engine, venue.port);
    const sees = async (text, scene) => {
      await expect.poll(() => browser.evaluate("document.body.innerText")).toContain(text);
      // The shield against a double tap must have gone, and the names must have landed.
      await expect.poll(() => browser.evaluate(IS_STILL)).toBe(true);
      await browser.screenshot(`${engine}-${scene}`);
    };
    await browser.resize({ width: 500, height: 900 });
    await browser.goto(room.join_url);
    await browser.type("#name", "Zoë");
    await browser.click(".enter [type=submit]");
    await sees("Touch the wheel", "room-wheel");
    await browser.pointAt(".wheel", 120, 0);
    await browser.click(".throws .primary");
    await sees("Your hand is sealed", "room-sealed");
    await browser.reload();
    await sees("3 of 3 ready", "room-ready");
    await room.play(openings);
    await sees("さくら loses", "room-result");
    await sees("This phone worked the result out for itself.", "room-result");
    expect(await browser.evaluate("document.querySelectorAll('.callout').length")).toBe(3);

    await browser.goto(`${ORIGIN}/table`);
    await browser.click(".onward button");
    await sees("Pass the phone to Player 1", "alone-passing");
    await browser.click("button.aside");
    await sees("All have thrown", "alone-thrown");
    await browser.click("main > .primary");
    await sees("Which hand would have won?", "alone-result");
  },
);
