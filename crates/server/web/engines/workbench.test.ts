/** The workbench in the other two engines. scripts/check-browsers runs it. */

import { expect, onTestFinished, test } from "vitest";
import { startWorkbench } from "../e2e/workbench";
import { openBrowser } from "./webdriver";

test.each(["Firefox", "WebKit"])(
  "in %s, the workbench answers, draws and plays",
  async (engine) => {
    const { link, stop } = await startWorkbench("wythoff");
    onTestFinished(stop);
    const browser = await openBrowser(engine, new URL(link).port);
    const sees = async (text, scene) => {
      await expect.poll(() => browser.evaluate("document.body.innerText")).toContain(text);
      await browser.screenshot(`${engine}-workbench-${scene}`);
    };
    await browser.resize({ width: 1280, height: 800 });
    await browser.goto(link);
    await sees("heaps(12, 20)", "winner");
    await browser.click("#tab-table");
    await sees("gunbai table wythoff", "table");
    await browser.click("#tab-play");
    await browser.click(".move");
    await sees("The game so far", "play");
  },
);
