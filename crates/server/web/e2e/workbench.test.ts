/** The workbench as it is used: typing, mending, sharing, following a file and playing. */

import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { linkTo } from "../src/pages/workbench/link";
import { DICE_CHEATS } from "../src/pages/workbench/rules/cheats";
import {
  answered,
  expectText,
  openExample,
  openView,
  rulesOf,
  savedFile,
  startWorkbench,
  useWorkbench,
  write,
} from "./workbench";

const bench = useWorkbench();

const TAKE =
  "param most = 3\nstate heap(n) { for k in 1..=min(n, most) { move heap(n - k) } }\nstart heap(10)";
const ENDLESS =
  "state spin(n) {\n  while n >= 0 { n = (n + 1) % 7 }\n  move spin(n)\n}\nstart spin(0)";

/** With the key, as if the browser had been there before. */
async function openRules(rules, question = {}) {
  const key = bench.server.link.split("#")[1];
  const page = await bench.open({}, `${bench.server.base}${linkTo({ rules }, question)}&${key}`);
  await answered(page);
  return page;
}

function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

test("dice are charted as they are typed, and can be read out and saved", async () => {
  const page = await bench.open();
  await write(page, "2d6\n1d1");
  await page.keyboard.type("2");
  await expectText(page, ".summary tbody").toMatch(/2d6.*1d126\.513\/2/);
  await answered(page);
  await page.locator(".probe").focus();
  for (let press = 0; press < 7; press++) await page.keyboard.press("ArrowRight");
  await expectText(page, ".tip").toMatch(/Result: 7.*16\.67% \(1\/6\).*8\.33% \(1\/12\)/);
  await page.getByLabel("At least", { exact: true }).check();
  await page.locator(".probe").hover({ position: { x: 1, y: 100 } });
  await expectText(page, ".tip").toMatch(/Result: 1 1d12 100\.00%/);

  expect(`${await savedFile(page, "Save CSV")}`).toContain("2d6,7,0.1666");
  expect(`${await savedFile(page, "Save SVG")}`).toMatch(/^<svg.*>1d12<\/text>/s);
  const { data } = PNG.sync.read(await savedFile(page, "Save PNG"));
  expect(data.includes(Buffer.from([0xc9, 0x3a, 0x22, 0xff])), "the first curve's colour").toBe(
    true,
  );
  await expectText(page, ".recipe pre").toMatch(/^gunbai dice 2d6 1d12/);

  await write(page, "param n = 1\nrepeat(n, 1d6)");
  await page.getByLabel("Sweep", { exact: true }).fill("n=1..=2");
  await expectText(page, ".summary tbody th code").toBe("n = 1\nn = 2");
  await page.getByLabel("Sweep", { exact: true }).fill("");

  await write(page, "");
  await page.locator(".blank").waitFor();
  for (const [code] of DICE_CHEATS) {
    await write(page, code);
    await answered(page);
    await expectText(page, ".chances caption").toContain(code.split("\n").at(-1));
  }
});

test("an error shows in its place, over the last answer, and what the user wrote stays text", async () => {
  const page = await openRules(TAKE);
  await write(page, TAKE.replace("n - k", "n - 歩"));
  await expectText(page, ".cm-lintRange-error").toBe("歩");
  await expectText(page, ".rules .problem").toMatch(/^Line 2.*歩/);
  await expectText(page, ".reply.stale .big").toBe("The first player wins");

  await write(page, TAKE);
  await page.getByLabel("Position", { exact: true }).fill("heap(oops)");
  await expectText(page, ".answer .problem mark").toBe("oops");
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  await button(page, "Reset: Position").click();
  await page.getByRole("slider", { name: "most" }).fill("4");
  await expectText(page, ".reply:not(.stale) .big").toBe("The second player wins");
  await page.locator("#param-most").fill("oops");
  await page.locator('#param-most[aria-invalid="true"]').waitFor();

  await write(page, 'state toss() { outcome "<img src=x>" }\nstart toss()');
  await expectText(page, ".chances tbody th").toBe("<img src=x>");
  expect(await page.locator("main img").count()).toBe(0);
});

test("a block that is typed key by key is what was typed", async () => {
  const page = await bench.open();
  await write(page, "");
  await page.keyboard.insertText("state h(n) ");
  await page.keyboard.type(
    "{\nif n > 0 {\nmove h(n - 1) \n}\nif n > 1 { move h(0) }\n}\nstart h(3)",
  );
  expect((await rulesOf(page)).replace(/ $/gm, "")).toBe(
    "state h(n) {\n  if n > 0 {\n    move h(n - 1)\n  }\n  if n > 1 { move h(0) }\n}\nstart h(3)",
  );
});

test("rules that never end can be stopped, and are cancelled by the next edit", async () => {
  const page = await openRules(TAKE);
  const asks = (request) => /"ask".*spin/.test(request.postData());
  await Promise.all([page.waitForRequest(asks), write(page, ENDLESS)]);
  await button(page, "Stop").click();
  await expectText(page, ".status").toContain("Stopped");

  await Promise.all([page.waitForRequest(asks), button(page, "Solve again").click()]);
  await Promise.all([
    page.waitForEvent("requestfailed", asks),
    write(page, TAKE.replace("10", "12")),
  ]);
  await expectText(page, ".reply:not(.stale) .headline").toContain(
    "heap(12)The second player wins",
  );
});

test("a table is a map, a slice or a list, and one that is too large gives the command", async () => {
  const rules =
    "state box(a, b, c) { if a > 0 { move box(a - 1, b, c) } else if c > 0 { move box(0, b, c - 1) } }\nstart box(1, 1, 1)";
  const page = await openRules(rules, { view: "table", position: "box(0..2, 0..2, 0..2)" });
  await expectText(page, ".drawing rect + text[style]").toBe("0\n0\n1\n1");
  await page.getByRole("slider", { name: "c" }).fill("1");
  await expectText(page, ".drawing rect + text[style]").toBe("1\n1\n0\n0");
  await page.getByLabel("List", { exact: true }).check();
  expect(await page.locator(".cell-list tbody tr").count()).toBe(8);
  await page.getByLabel("Map").check();

  const position = page.getByLabel("Position", { exact: true });
  await position.fill("box(0..100, 0..100, 0)");
  await page.locator(".drawing image").waitFor();
  const [map, probe] = await Promise.all(
    [".drawing image", ".probe"].map((one) => page.locator(one).boundingBox()),
  );
  const at = { x: map.x - probe.x + 0.305 * map.width, y: map.y - probe.y + 0.075 * map.height };
  await page.locator(".probe").hover({ position: at });
  await expectText(page, ".tip").toBe("a = 7, b = 30 1");

  await position.fill("box(0..600, 0..600, 0)");
  await expectText(page, ".problem").toMatch(/too large.*gunbai table/s);
});

test("a link shares the question but not the key, and no draft is lost", async () => {
  const page = await bench.open();
  await write(page, TAKE);
  await openView(page, "table");
  await page.getByLabel("Position", { exact: true }).fill("heap(0..7)");
  await page.reload();
  await answered(page);
  expect(await rulesOf(page)).toBe(TAKE);
  await button(page, "Share").click();
  await expectText(page, ".toast").toContain("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link + page.url()).not.toContain(bench.server.link.split("key=")[1]);

  const stranger = await bench.open({}, link);
  await expectText(stranger, ".problem").toContain("needs its key");
  await stranger.goto(bench.server.link);
  await expectText(stranger, ".recipe pre").toContain("heap(0..7)");

  await openExample(page, "nim");
  const tab = await page.context().newPage();
  await tab.goto(link);
  await expectText(tab, ".recipe pre").toContain("heap(0..7)");
  await tab.goto(bench.server.base + linkTo({ rules: "1d4" }));
  await expectText(tab, ".summary tbody th").toContain("1d4");
  await write(tab, "1d8");
  await button(tab, "Examples").click();
  await expectText(tab, ".drafts code").toBe(`1d8\n${TAKE}`);
  await tab.locator(".drafts button").last().click();
  await expectText(tab, ".recipe pre").toContain("heap(0..7)");

  await tab.goto(`${bench.server.base}#v=2&rules=1d4`);
  await expectText(tab, ".problem").toContain("newer gunbai");
  expect(await rulesOf(tab)).toBe(TAKE);
});

test("the named file is followed as it is saved, until the server is gone", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gunbai-"));
  const file = join(folder, "take.game");
  writeFileSync(file, TAKE);
  const server = await startWorkbench(file);
  onTestFinished(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  const page = await bench.open({}, server.link);
  await expectText(page, ".recipe pre").toContain(file);
  // In one step, so that the server cannot see it half written.
  writeFileSync(`${file}.new`, TAKE.replace("10", "100").replaceAll("\n", "\r\n"));
  renameSync(`${file}.new`, file);
  await expectText(page, ".position").toBe("heap(100)");
  await expectText(page, ".recipe pre").toContain(file);

  await page.locator(".cm-content").press("ControlOrMeta+z");
  await expectText(page, ".position").toBe("heap(10)");
  await expectText(page, ".recipe pre").not.toContain(file);
  await button(page, "Back to take.game").click();
  await expectText(page, ".position").toBe("heap(100)");

  await server.stop();
  await write(page, "1d6");
  await expectText(page, ".problem").toContain("not answering");
});

test("the solver is beaten by its own hints, and a move can be taken back", async () => {
  const page = await openRules(TAKE, { view: "play" });
  await page.getByLabel("Show values").check();
  await expectText(page, ".move").toMatch(
    /^heap\(9\) ✗ Loss.*\nheap\(8\) ✓ Win.*\nheap\(7\) ✗ Loss/,
  );
  await page.locator(".move").first().click();
  await expectText(page, ".parts").toBe("heap(8)");
  await expectText(page, ".log li").toMatch(/^Solver.*heap\(8\).*\nYou.*heap\(9\)/);
  await button(page, "Undo").click();
  await expectText(page, ".parts").toBe("heap(10)");
  for (let turn = 0; turn < 3; turn++) {
    await button(page, "Hint").click();
    await page.locator(".suggestion .move").click();
    await answered(page);
  }
  await expectText(page, ".big").toBe("You win");
  await page.getByLabel("Go second").check();
  await expectText(page, ".parts").toBe("heap(8)");
});

test("a game of chance is rolled to its end, and a reload rolls the same dice", async () => {
  const rules =
    "state go(n) {\n  if n == 0 { end }\n  score roll(1d100)\n  goto go(n - 1)\n}\nstart go(2)";
  const page = await openRules(rules, { view: "play" });
  while (await button(page, "Roll").isVisible()) {
    await button(page, "Roll").click();
    await answered(page);
  }
  await expectText(page, ".big").toBe("The game is over");
  const game = await page.locator(".game").textContent();
  expect(game).toContain("chance 1/100");
  await page.reload();
  await expectText(page, ".game").toBe(game);
});

test("very many moves come in pages", async () => {
  const page = await openRules(
    "state heap(n) { for k in 0..n { move heap(k) } }\nstart heap(1000)",
    { view: "play" },
  );
  await page.getByLabel("Go to number").fill("1000");
  await expectText(page, ".move code").toBe("heap(999)");
  await button(page, "Previous").click();
  await expectText(page, ".pager .hint").toMatch(/–999 of 1,000/);
  await page.locator(".move").last().click();
  await expectText(page, ".big").toBe("The solver wins");
});
