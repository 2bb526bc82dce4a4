/** A guest's whole path in the other two engines. scripts/check-browsers runs it. */

import { expect, test } from "vitest";
import { ORIGIN, useVenue } from "../e2e/venue";
import { openBrowser } from "./webdriver";

const venue = useVenue();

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
