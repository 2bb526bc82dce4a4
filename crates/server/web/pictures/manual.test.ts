/** Takes the manual's pictures, in both languages. scripts/pictures runs it. */

import { test } from "vitest";
import { touchWheel } from "../e2e/actions";
import { enter, openRoom, throwAt } from "../e2e/rooms";
import { useVenue } from "../e2e/venue";
import { INFINITE_HANDS } from "../src/common/protocol/janken";

const venue = useVenue({ base: "http://192.168.0.5:8080" });
const PARTY = {
  en: {
    title: "Year-End Party",
    labels: ["Bicycle", "Hot-spring weekend", "Coffee card"],
    names:
      "Zoë,Benjamin,Kim,Priya,Mateo,Léa,Hana,Oliver,Amara,Ren,Sofia,Noah,Yui,Lucas,Mei,Ethan,Ines,Kenji,Chloe,Omar,Freya,Sota,Aoi",
  },
  ja: {
    title: "忘年会 大抽選会",
    labels: ["自転車", "温泉旅行ペア券", "コーヒー券"],
    names:
      "髙橋 蓮,さくら,佐藤 陽葵,Kim,鈴木 湊,田中 結衣,伊藤 樹,渡辺 凛,山本 悠真,Priya,中村 紬,小林 大和,加藤 芽依,吉田 朝陽,山田 澪,ゆうと,松本 杏,井上 律,木村 莉子,林 蒼,清水 葵,森 颯真,あおい",
  },
};
const FRIENDS = {
  en: "Aoi,Ben,Priya,Mateo,Zoë,Kenji,Hana,Omar",
  ja: "あおい,けんた,さくら,ゆうと,みお,蓮,ひなた,Kim",
};
const BICYCLE = `<body style="margin: 0; background: #dcecf2">
  <svg viewBox="0 0 200 150" fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">
    <path d="M0 128H200" stroke="#b5cdb0" stroke-width="2"/>
    <g stroke="#231a17"><circle cx="50" cy="95" r="30"/><circle cx="150" cy="95" r="30"/></g>
    <path d="M50 95H95L134 56H80ZM95 95L76 46M150 95L129 44" stroke="#c4321c"/>
    <path d="M66 44H86M129 44L124 36H140M95 95L102 107H110" stroke="#231a17"/>
  </svg>`;

test.each(["en", "ja"])("in %s", async (locale) => {
  const options = { locale, reducedMotion: "reduce" };
  const take = async (page, name, selector, part = page) => {
    await page.locator(selector).first().waitFor();
    await page.waitForTimeout(700);
    const file = `${name}${locale === "ja" ? ".ja" : ""}.jpg`;
    await part.screenshot({ path: `docs/pictures/${file}`, quality: 72 });
  };

  const host = await venue.device(options);
  // As on a laptop, where the address is not fixed.
  const url = `${venue.base}/`;
  const network = { url, reachable: true, adapters: [{ name: "Wi-Fi", url }] };
  await host.route("**/api/network", (route) =>
    route.fulfill({ json: { ...network, choice: { adapter: null } } }),
  );
  await host.goto(venue.hostLink);
  await take(host, "check", ".check", host.locator(".network"));

  const { title, labels, names } = PARTY[locale];
  const prizes = [1, 2, 5].map((count, at) => ({ count, label: labels[at] }));
  const terms = { title, prizes, source: { kind: "dice" }, reveal: "held", absence: "replace" };
  const draw = await venue.draw(terms);
  const easel = await venue.device({ viewport: { width: 800, height: 600 } });
  await easel.setContent(BICYCLE);
  await fetch(`http://127.0.0.1:${venue.port}/api/draws/${draw.id}/media/0`, {
    method: "POST",
    headers: { Authorization: `Bearer ${draw.host_token}` },
    body: await easel.screenshot(),
  });

  const guests = names.split(",");
  const phone = await venue.phone(draw.join_url, options);
  await phone.locator("#name").fill(guests.pop());
  await touchWheel(phone, 222.5);
  await take(phone, "phone", ".wheel");
  for (const [at, name] of guests.entries()) {
    await draw.seat(name, (BigInt(at) * 1_236_067_977_499n) % INFINITE_HANDS);
  }
  await host.goto(draw.screen_url);
  await take(host, "gather", ".arrivals li");
  await draw.lock();
  await host.locator(".dice-tray").waitFor();
  await host.keyboard.type("361442");
  await take(host, "dice", ".face-2");
  await draw.roll();
  await draw.step("choose", { prize: 0 });
  while ((await draw.host("/screen")).ceremony.beat !== "winners") await draw.step("next");
  await take(host, "ceremony", ".plaques");
  await take(await venue.phone(draw.desk_url, options), "remote", ".not-here");
});

test.each(["en", "ja"])("the game, in %s", async (locale) => {
  const options = {
    locale,
    reducedMotion: "reduce",
    viewport: { width: 360, height: 720 },
    deviceScaleFactor: 1.5,
  };
  const names = FRIENDS[locale].split(",");
  const degrees = [8, 96, 133, 171, 207, 262, 311];
  const room = await openRoom(venue);
  const friends = [];
  for (const name of names.slice(1)) friends.push(await room.enter(name));
  const openings = [];
  const throwNext = async () => {
    const at = openings.length;
    openings.push(
      await friends[at].throwHand((BigInt(2 * degrees[at] + 1) * INFINITE_HANDS) / 720n),
    );
  };
  while (openings.length < 4) await throwNext();
  const shots = [];
  const shoot = async (page, selector) => {
    await page.locator(selector).first().waitFor();
    await page.evaluate("scrollTo(0, 0)");
    shots.push((await page.screenshot()).toString("base64"));
  };
  await shoot(await venue.phone(room.starter_url, options), ".people li");
  const phone = await venue.phone(room.join_url, options);
  await enter(phone, names[0]);
  await touchWheel(phone, 50.5);
  await shoot(phone, ".ring-pointer");
  await throwAt(phone, 50.5);
  await phone.locator(".own.ready").waitFor();
  while (openings.length < 7) await throwNext();
  await room.play(openings);
  await phone.waitForFunction(
    (word) => document.querySelector(".chant")?.textContent === word,
    { en: "Rock…", ja: "グー！" }[locale],
  );
  await shoot(phone, ".chant");
  await shoot(phone, ".callout");

  const easel = await venue.device({ viewport: { width: 1600, height: 784 } });
  const frames = shots.map((shot) => `<img src="data:image/png;base64,${shot}">`);
  await easel.setContent(`<style>
    body { display: flex; justify-content: space-evenly; align-items: center; height: 100vh; margin: 0; background: #fffcf5 }
    img { width: 360px; border: 8px solid #231a17; border-radius: 30px }</style>${frames.join("")}`);
  await easel.screenshot({
    path: `docs/pictures/janken${locale === "ja" ? ".ja" : ""}.jpg`,
    quality: 78,
  });
});
