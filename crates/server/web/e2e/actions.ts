/** What people do to the pages, and see on them. */

import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { expect } from "vitest";

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function sees(page, text) {
  return expect.poll(() => page.locator("body").innerText()).toContain(text);
}

/** Reads the link from the pixels of the whole screen, as a camera would. */
export async function scanQrCode(page) {
  await page.locator(".qr svg").waitFor();
  return scan(page);
}

export async function scan(pageOrPart) {
  const { data, width, height } = PNG.sync.read(await pageOrPart.screenshot());
  return jsQR(data, width, height).data;
}

/** Touches the wheel at an angle clockwise from the top. */
export async function touchWheel(page, degrees) {
  const wheel = page.locator(".wheel");
  const { width } = await wheel.boundingBox();
  const angle = (degrees * Math.PI) / 180;
  const position = {
    x: width * (0.5 + 0.36 * Math.sin(angle)),
    y: width * (0.5 - 0.36 * Math.cos(angle)),
  };
  await wheel.tap({ position });
}

/** Throws at an angle, or at random without one. Without a name it keeps the one filled in. */
export async function throwHand(page, name?, degrees?) {
  if (name) await page.getByLabel("Your name").fill(name);
  if (degrees !== undefined) await touchWheel(page, degrees);
  await press(page, degrees === undefined ? "Throw at random" : "Throw this hand");
  await sees(page, "You are in!");
}

export async function fingerprintOn(page) {
  return (await page.locator(".fingerprint code").first().textContent()).trim();
}

export function namesInRanking(page) {
  return page.locator(".name > bdi:first-child").allTextContents();
}

export function follow(page, name) {
  return page.getByRole("link", { name }).first().click();
}

export async function savedBy(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = await download.path();
  return { path, text: readFileSync(path, "utf8") };
}
