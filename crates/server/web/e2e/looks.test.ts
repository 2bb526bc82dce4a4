/**
 * Every page and scene, in both languages and three sizes, has no accessibility violation and
 * does not overflow. With SCREENSHOTS set to a folder, each is also saved there to be looked at.
 */

import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { INFINITE_HANDS } from "../src/protocol/janken";
import { touchWheel } from "./actions";
import { ORIGIN, PHONE, PROJECTOR, useVenue } from "./venue";

const venue = useVenue();
const SIZES = [{ width: 1920, height: 1080 }, PROJECTOR, PHONE];
const NAMES =
  "髙橋 蓮,Zoë,さくら,Benjamin O'Neil,佐藤 陽葵,Kim,ﾀﾛｳ,Priya,鈴木 湊,Mateo,田中 結衣,Léa".split(
    ",",
  );
const PARTY = {
  en: {
    title: "Year-End Party 2026",
    labels: ["Electric bicycle", "Hot-spring weekend", "Coffee card"],
  },
  ja: { title: "忘年会 2026 大抽選会", labels: ["電動自転車", "温泉旅行ペア券", "コーヒー券"] },
};

describe.each(["en", "ja"])("in %s", (locale) => {
  const options = { locale, reducedMotion: "reduce" };

  async function inspect(page, name, selector) {
    await page.locator(selector).first().waitFor();
    await page.evaluate(axe.source);
    for (const size of SIZES) {
      await page.setViewportSize(size);
      const label = `${name}-${locale}-${size.width}`;
      const isProjected = name.startsWith("screen") && size !== PHONE;
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${label}.png`, fullPage: true });
      }
      const { scrollWidth, scrollHeight } = await page.evaluate(() => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        return { scrollWidth, scrollHeight };
      });
      expect.soft(scrollWidth, label).toBe(size.width);
      if (isProjected) expect.soft(scrollHeight, label).toBe(size.height);
    }
    const { violations } = await page.evaluate("axe.run()");
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target }) => `${id}: ${target}`),
    );
    expect.soft(found, name).toEqual([]);
  }

  test("a draw", async () => {
    const { title, labels } = PARTY[locale];
    const prizes = [1, 3, 30].map((count, index) => ({ count, label: labels[index] }));
    const draw = await venue.draw({ title, prizes, opening_seconds: 600 });
    const host = await venue.device(options);
    await host.goto(draw.screen_url);
    await inspect(host, "screen-empty", ".scene");

    const phone = await venue.phone(draw.join_url, options);
    await phone.locator("#name").fill("Aoi");
    await touchWheel(phone, 222.5);
    await inspect(phone, "phone-throw", ".wheel");
    await phone.locator(".primary").click();
    await inspect(phone, "phone-waiting", ".step");

    const seats = [];
    for (let index = 0; index < 32; index++) {
      const hand = (BigInt(index) * 1_236_067_977_499n) % INFINITE_HANDS;
      seats.push(await draw.seat(NAMES[index % NAMES.length], hand));
    }
    await inspect(host, "screen-open", ".arrivals li:nth-child(33)");
    await host.locator(".arrivals button").first().click();
    await inspect(host, "screen-seat", ".seat-panel");
    await host.keyboard.press("Escape");
    const desk = await venue.phone(draw.desk_url, options);
    await desk.locator("summary").click();
    await inspect(desk, "desk-open", ".seats li");
    await draw.lock();
    for (const seat of seats.splice(8)) await seat.open();
    await inspect(host, "screen-locked", ".seconds");
    await inspect(phone, "phone-locked", ".fingerprint");
    await inspect(await venue.phone(draw.join_url, options), "phone-watching", ".watching");
    for (const seat of seats) await seat.open();

    await host.locator(".controls button").first().click();
    for (const scene of ["thrown", "turned", "last", "more", "many", "few", "sole"]) {
      await inspect(host, `screen-${scene}`, ".scene");
      await host.keyboard.press("ArrowRight");
    }
    for (const choice of [0, 1]) {
      await desk
        .locator(".manage")
        .nth(2 * choice)
        .click();
      await desk.locator(".seat-panel button").nth(choice).click();
      await desk.locator(".seat-panel").waitFor({ state: "detached" });
    }
    await desk.locator(".attendance summary").click();
    await inspect(desk, "desk-done", ".attendance");
    await inspect(host, "screen-ranking", ".attendance");
    await host.locator(".team-count input").fill("4");
    await inspect(host, "screen-teams", ".teams");
    await desk.locator("nav .primary").click();
    await inspect(desk, "again", "form");
    await desk.locator("form .primary").click();
    await phone.locator(".next-round button").waitFor();
    await inspect(phone, "phone-result", ".result");
    await phone.locator("a.button").click();
    await inspect(phone, "verify", ".ranking");
  });

  test("the longest words that a draw allows", async () => {
    const longest = locale === "ja" ? "寿".repeat(66) : "W".repeat(200);
    const prizes = Array.from({ length: 12 }, () => ({ count: 1, label: longest }));
    const draw = await venue.draw({ title: longest, prizes, hands: "3", mode: "classic" });
    const host = await venue.device(options);
    await host.goto(draw.screen_url);
    const phone = await venue.phone(draw.join_url, options);
    await phone.locator("#name").fill(longest);
    await touchWheel(phone, 120);
    await inspect(phone, "phone-longest-throw", ".wheel");
    await phone.locator(".primary").click();
    await inspect(host, "screen-longest-open", ".arrivals li");
    await draw.lock();
    await host.locator(".thrown").waitFor();
    await host.locator(".controls button").first().click();
    await host.keyboard.press("ArrowRight");
    await inspect(host, "screen-longest-winner", ".winners");
    await inspect(phone, "phone-longest-result", ".result");
  });

  test("invitations, a shared device and hindsight", async () => {
    const { title } = PARTY[locale];
    const draw = await venue.draw({ title, mode: "classic", invite: [...NAMES, "寿".repeat(66)] });
    const sheet = await venue.device(options);
    await sheet.goto(draw.screen_url.replace("screen", "invitations"));
    await inspect(sheet, "invitations", ".cards li");
    const phone = await venue.phone(draw.join_url, options);
    await inspect(phone, "phone-code", "#invitation");
    for (const [index, { code }] of (await draw.invitations()).slice(0, 3).entries()) {
      await phone.goto("about:blank");
      await phone.goto(`${draw.join_url}#invitation=${code}`);
      await touchWheel(phone, [40, 95, 200][index]);
      await phone.locator(".throws .primary").click();
      await phone.locator(`.player:nth-of-type(${index + 1})`).waitFor();
    }
    await expect.poll(async () => (await draw.invitations())[2].used).toBe(true);
    await inspect(phone, "phone-shared", ".step");
    await draw.lock();
    await phone.locator(".result").nth(2).waitFor();
    await phone.locator(".news > button").first().click();
    await inspect(phone, "phone-hindsight", ".hindsight");
  });

  test("the other pages", async () => {
    const page = await venue.phone(ORIGIN, options);
    await inspect(page, "home", "#code");
    await page.goto(venue.hostLink);
    await page.getByRole("radio", { name: "7", exact: true }).check();
    await page.locator("[name=who]").last().check();
    await page.locator("#names").fill(NAMES.map((name, at) => `${at}\t${name}\tSales`).join("\n"));
    await inspect(page, "create", ".caution");
    await page.goto(`${ORIGIN}/table`);
    await page.getByRole("radio", { name: "31" }).check();
    for (const [index, degrees] of [35, 150, 280].entries()) {
      await page.locator(".players li").nth(index).locator("input").first().fill(NAMES[index]);
      await touchWheel(page, degrees);
    }
    await inspect(page, "table", ".bouts");
  });
});
