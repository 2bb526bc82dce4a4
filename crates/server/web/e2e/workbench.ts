/** A real `gunbai workbench`, and a real Chromium to use it with. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { setting } from "./venue";

export const LAPTOP = { width: 1366, height: 800 };

export async function startWorkbench(...args) {
  const flags = ["--no-open", "--listen", "127.0.0.1:0"];
  const server = spawn(setting("GUNBAI_BIN"), ["workbench", ...args, ...flags]);
  const exited = once(server, "exit");
  const link = await new Promise((resolve, reject) => {
    let printed = "";
    server.stdout.on("data", (text) => {
      printed += text;
      const [, found] = /(http:\S+#key=\S+)\s/.exec(printed) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`gunbai workbench ended: ${server.stderr.read()}`)));
  });
  const stop = async () => {
    server.kill();
    await exited;
  };
  return { link, base: link.split("#")[0], stop };
}

/** Fails a test in which a script throws, breaks the content policy, or reaches another host. */
export function useWorkbench() {
  const incidents = [];
  const bench = {
    /** In a browser with its own storage. */
    async open(options = {}, link = bench.server.link) {
      const context = await bench.browser.newContext({
        locale: "en-GB",
        viewport: LAPTOP,
        reducedMotion: "reduce",
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      context.setDefaultTimeout(20_000);
      context.on("weberror", (error) => incidents.push(error.error().message));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) incidents.push(message.text());
      });
      context.on("request", (request) => {
        if (!/^((blob:)?http:\/\/127\.0\.0\.1:|data:)/.test(request.url()))
          incidents.push(request.url());
      });
      const page = await context.newPage();
      await page.goto(link);
      return page;
    },
  };
  beforeAll(async () => {
    [bench.server, bench.browser] = await Promise.all([
      startWorkbench(),
      chromium.launch({ executablePath: setting("CHROMIUM") }),
    ]);
  });
  afterAll(() => Promise.all([bench.browser?.close(), bench.server?.stop()]));
  afterEach(async () => {
    await Promise.all(bench.browser.contexts().map((context) => context.close()));
    expect(incidents.splice(0)).toEqual([]);
  });
  return bench;
}

/** The page is drawn within the event that changes the work, so this cannot see an older answer. */
export async function answered(page) {
  await page.locator('.status:not([data-activity="asking"])').waitFor({ state: "attached" });
}

export async function write(page, rules) {
  await page.locator(".cm-content").fill(rules);
}

export async function rulesOf(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

export async function openExample(page, name) {
  await page.locator('[aria-haspopup="dialog"]').click();
  await page.locator(`[data-example="${name}"]`).click();
  await answered(page);
}

export async function openView(page, view) {
  await page.locator(`#tab-${view}`).click();
  await answered(page);
}

export function expectText(page, selector) {
  return expect.poll(async () => (await page.locator(selector).allTextContents()).join("\n"));
}

export async function savedFile(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button, exact: true }).click(),
  ]);
  return readFileSync(await download.path());
}
