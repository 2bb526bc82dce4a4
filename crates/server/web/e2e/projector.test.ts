/** What fits the projector, and the event's own pictures and sound on it. */

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { namesOnStage, press, sees } from "./actions";
import { PROJECTOR, useVenue } from "./venue";

const venue = useVenue();
const SURNAMES = "佐藤 鈴木 髙橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 佐々木".split(" ");
const pupils = (length) =>
  Array.from(
    { length },
    (_, at) => `${SURNAMES[at % 12]} ${"太花健結翔美大陽蓮葵"[Math.floor(at / 12) % 10]}郎`,
  );

async function drawn(invite, prizes = [], title = "三年二組") {
  const terms = {
    title,
    invite,
    prizes,
    list_only: true,
    source: { kind: "dice" },
    reveal: "held",
  };
  const draw = await venue.draw(terms);
  await draw.lock();
  await draw.roll();
  return draw;
}

/** Each name's size, as a share of the screen's height. It fails if any text is cut or out of sight. */
async function sizesOn(screen, count, selector = ".beat li") {
  await expect.poll(() => screen.locator(selector).count()).toBe(count);
  await expect.poll(() => screen.locator(".wall:not([data-arranged])").count()).toBe(0);
  const texts = await screen.locator(".fit").evaluateAll(
    (texts, selector) =>
      texts.map((text) => {
        const [own, box] = [text, text.parentElement].map((one) => one.getBoundingClientRect());
        const area = (text.closest(".wall") ?? document.body).getBoundingClientRect();
        const isInside = (a, b) =>
          a.left > b.left - 1 &&
          a.top > b.top - 1 &&
          a.right < b.right + 1 &&
          a.bottom < b.bottom + 1;
        const isWhole = isInside(own, box) && isInside(box, area) && area.bottom <= innerHeight;
        const size = Number.parseFloat(getComputedStyle(text).fontSize) / innerHeight;
        return { text: text.textContent, isWhole, size, isName: text.closest(selector) !== null };
      }),
    selector,
  );
  expect(texts.filter(({ isWhole }) => !isWhole)).toEqual([]);
  return texts
    .filter(({ isName }) => isName)
    .map(({ size }) => size)
    .sort((a, b) => a - b);
}

describe.each([PROJECTOR, { width: 1920, height: 1080 }, { width: 1024, height: 768 }])(
  "at $width by $height",
  (viewport) => {
    async function smallestOn(name, draw, count, selector?) {
      const screen = await venue.device({ viewport, locale: "ja", reducedMotion: "reduce" });
      await screen.goto(draw.screen_url);
      const sizes = await sizesOn(screen, count, selector);
      if (process.env.SCREENSHOTS)
        await screen.screenshot({
          path: `${process.env.SCREENSHOTS}/fit-${name}-${viewport.width}.png`,
        });
      expect(await screen.locator(".ceremony .qr, .ceremony .figure").count()).toBe(0);
      return sizes;
    }

    test("all the winners of a prize are large, under a long title or beside a long name", async () => {
      const long = readFileSync(
        new URL("../test/lists/one-long-name-among-ten.txt", import.meta.url),
        "utf8",
      );
      for (const names of [pupils(11), pupils(12), long.trim().split("\n")]) {
        const prizes = [{ count: names.length, label: "温泉旅行ペア宿泊券" }];
        const draw = await drawn(names, prizes, "株式会社軍配商事 創立五十周年記念 ".repeat(3));
        for (const to of ["next", "next", "next"]) await draw.step(to);
        const [smallest, next] = await smallestOn(`winners-${names.length}`, draw, names.length);
        expect([smallest > 0.04, next > 0.055]).toEqual([true, true]);
      }
    });

    test("a class, sixty names, teams and fifteen prizes each show at once", async () => {
      for (const [count, least] of [
        [33, 0.036],
        [60, 0.028],
      ]) {
        const draw = await drawn(pupils(count));
        await draw.step("end");
        expect((await smallestOn(`ranking-${count}`, draw, count))[0]).toBeGreaterThan(least);
      }
      for (const [teams, count] of [
        [4, 60],
        [11, 66],
      ]) {
        const draw = await drawn(pupils(count));
        await draw.host("/teams", { count: teams });
        await draw.step("end");
        expect((await smallestOn(`teams-${teams}`, draw, count))[0]).toBeGreaterThan(0.024);
      }
      const prizes = SURNAMES.concat("東 西 南".split(" ")).map((shop, at) => ({
        count: 1 + (at % 3),
        label: `${shop}商店のお買い物券 ${15 - at},000円分`,
      }));
      const open = await venue.janken({ title: "大抽選会", prizes });
      expect((await smallestOn("prizes", open, 15, ".prizes li"))[0]).toBeGreaterThan(0.016);
      const draw = await drawn(pupils(40), prizes);
      await draw.step("end");
      expect((await smallestOn("result", draw, 30))[0]).toBeGreaterThan(0.022);
    });
  },
);

test("more than sixty names are paged, and the clicker turns the pages", async () => {
  const draw = await drawn(pupils(120).concat("Aoi"));
  await draw.step("end");
  const [screen, seen] = [await venue.device(), new Set()];
  await screen.goto(draw.screen_url);
  for (const page of [1, 2, 3]) {
    await sees(screen, `${page} / 3`);
    for (const name of await namesOnStage(screen)) seen.add(name);
    await screen.keyboard.press("PageDown");
  }
  expect(seen.size).toBe(121);
});

/** Noise, with red at its stored top left, and the mark by which a phone says it was held upright. */
async function phonePhoto(page) {
  const base64 = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4032, height: 3024 });
    const pen = canvas.getContext("2d");
    const noise = pen.createImageData(4032, 3024);
    for (let at = 0; at < noise.data.length; at++)
      noise.data[at] = at % 4 === 3 ? 255 : 200 * Math.random();
    pen.putImageData(noise, 0, 0);
    pen.fillStyle = "#f00";
    pen.fillRect(0, 0, 800, 800);
    return canvas.toDataURL("image/jpeg", 0.95).split(",")[1];
  });
  const jpeg = Buffer.from(base64, "base64");
  const turnedRight = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000";
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(turnedRight, "hex"), jpeg.subarray(2)]);
}

test("a phone's photo is shown upright, a logo may be SVG, and a page is no picture", async () => {
  const draw = await drawn(["Aoi"], [{ count: 1, label: "Cake" }]);
  const [look, screen] = [
    await venue.phone(draw.desk_url.replace("desk", "look")),
    await venue.device(),
  ];
  const choose = (label, name, mimeType, buffer) =>
    look
      .getByLabel(`${label}: Choose`)
      .setInputFiles({ name, mimeType, buffer: Buffer.from(buffer) });
  await screen.goto(draw.screen_url);
  const photo = await phonePhoto(look);
  expect(photo.length).toBeGreaterThan(10e6);
  await choose("Cake", "IMG_0001.JPG", "image/jpeg", photo);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2" onload="alert(1)"><circle r="2"/></svg>`;
  await choose("Logo", "logo.svg", "image/svg+xml", svg);
  await choose("Background", "page.png", "image/png", "<script>alert(1)</script>");
  await sees(look, "cannot be read as a picture");
  await draw.step("next");

  const shape = (selector) =>
    screen.locator(selector).evaluate(async (image) => {
      await image.decode();
      const pen = document.createElement("canvas").getContext("2d");
      pen.drawImage(image, 0, 0, 100, 100);
      return [image.naturalWidth, image.naturalHeight, pen.getImageData(95, 5, 1, 1).data[0] > 240];
    });
  expect(await shape(".prize-picture")).toEqual([1200, 1600, true]);
  expect(await shape(".logo")).toEqual([1600, 800, false]);
});

function silentWav() {
  const head =
    "52494646a43e000057415645666d74201000000001000100401f0000803e00000200100064617461803e0000";
  return Buffer.concat([Buffer.from(head, "hex"), Buffer.alloc(16_000)]);
}

test("the screen sounds its beats and plays the host's music, until it is muted", async () => {
  const draw = await drawn(["Aoi", "Ben"], [{ count: 1, label: "Cake" }]);
  const screen = await venue.device({ reducedMotion: "reduce" });
  await screen.addInitScript(() => {
    const [{ start }, { play }] = [OscillatorNode.prototype, HTMLMediaElement.prototype];
    window.tones = 0;
    OscillatorNode.prototype.start = function (at) {
      window.tones++;
      start.call(this, at);
    };
    HTMLMediaElement.prototype.play = function () {
      window.player = this;
      return play.call(this);
    };
  });
  const look = await venue.phone(draw.desk_url.replace("desk", "look"));
  await look
    .getByLabel("Your own music: Choose")
    .setInputFiles({ name: "a.wav", mimeType: "", buffer: silentWav() });
  await screen.goto(draw.screen_url);
  await press(screen, "Next");
  const state = () => screen.evaluate(() => [window.tones > 0, window.player?.paused]);
  await expect.poll(state).toEqual([true, false]);

  await screen.keyboard.press("m");
  await expect.poll(state).toEqual([true, true]);
  const tones = await screen.evaluate(() => window.tones);
  await press(screen, "Next");
  // With reduced motion, nothing rolls or falls.
  await sees(screen, "・・・");
  await sees(screen, "Congratulations!");
  expect(await screen.evaluate(() => [window.tones, document.getAnimations().length])).toEqual([
    tones,
    0,
  ]);
});
