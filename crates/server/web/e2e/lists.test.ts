/** Lists and prizes as hosts have them, and forms that lose nothing. */

import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { follow, manage, paste, press, savedBy, scan, sees, throwHand } from "./actions";
import { useVenue } from "./venue";

const venue = useVenue();
const dice = { kind: "dice" };
const sample = (name) => fileURLToPath(new URL(`../test/lists/${name}`, import.meta.url));
const namesField = (page) => page.getByLabel("Names, one on each line");
const cardsOn = (page) => page.locator(".cards h2").allTextContents();
const sheetOf = (draw) => draw.desk_url.replace("desk", "invitations");

function previewOn(page) {
  return page.locator("#names-read bdi").allTextContents();
}

async function newForm(who) {
  const host = await venue.device();
  await host.goto(venue.hostLink);
  await host.getByRole("radio", { name: who }).check();
  return host;
}

test("files open as they were saved, and the host can name another encoding", async () => {
  const host = await newForm("A list of names");
  const field = host.getByLabel("Choose a file of names");
  await field.setInputFiles(sample("staff.xlsx"));
  await expect.poll(() => previewOn(host)).toEqual(["山田 太郎 ×2", "髙橋 花子"]);
  await field.setInputFiles(sample("family-and-given.csv"));
  await expect.poll(() => host.getByLabel("Encoding").inputValue()).toBe("Shift_JIS");
  expect(await previewOn(host)).toContain("山田 太郎");
  expect(await field.inputValue()).toBe("");
  await host.getByLabel("Encoding").selectOption("UTF-8");
  await sees(host, "Choose another encoding");
  await field.setInputFiles({ name: "a.xls", mimeType: "", buffer: Buffer.alloc(99) });
  await sees(host, "That file cannot be read");
});

test("an unsure guess is asked about, and the grid corrects it", async () => {
  const host = await newForm("A list, with cards");
  await host.getByLabel("Title").fill("Grid");
  await namesField(host).fill("Foo\tBar\nRed\tAnn\nBlue\tBen\nGreen\tCy");
  await sees(host, "Are these the names?");
  await host.getByLabel("Headings are in").selectOption("row 1");
  await host.getByLabel("What the column Bar is").selectOption("Name");
  await host.getByLabel("What the column Foo is").selectOption("Keep");
  await host.getByLabel("Include row 3").uncheck();
  await host.reload();
  await expect.poll(() => previewOn(host)).toEqual(["Ann", "Cy"]);
  await press(host, "Create and print the invitations");
  await expect.poll(() => cardsOn(host)).toEqual(["Ann", "Cy"]);
  await follow(host, "Host's desk");
  await host.getByLabel("Name, number, code or column").fill("green");
  await expect.poll(() => host.locator(".people li").count()).toBe(1);
  await sees(host, "Cy");
});

test("pasted prizes survive a reload, and “Use again” brings back the terms and the list", async () => {
  const host = await newForm("A list of names");
  await host.getByLabel("Title").fill("Seats in May");
  await namesField(host).fill("Name\tTickets\tClass\nAnn\t2\t1A\nBen\t1\t1B");
  await paste(host.getByLabel("Prize 1", { exact: true }), "Bike\t1\r\nCake\t2\r\nTea\t5\r\n");
  const holdsAll = async () => {
    await expect.poll(() => previewOn(host)).toEqual(["Ann ×2", "Ben"]);
    expect(await host.getByLabel("Title").inputValue()).toBe("Seats in May");
    expect(await host.getByLabel("Prize 3", { exact: true }).inputValue()).toBe("Tea");
    expect(await host.getByLabel("How many of prize 3").inputValue()).toBe("5");
    expect(await host.getByLabel("What the column Class is").inputValue()).toBe("keep");
  };
  await holdsAll();
  await host.reload();
  await holdsAll();
  await press(host, "Create and show the names");
  await sees(host, "Lock the draw");
  await host.goto(host.url().replace("screen", "desk"));
  await follow(host, "Use again");
  await holdsAll();
});

test("“Use again” keeps a name hidden, and makes a used blank card blank again", async () => {
  const draw = await venue.draw({
    title: "June",
    source: dice,
    invite: ["Ann", "Shy"],
    blank_cards: 1,
  });
  await draw.seat("Walk-in", 1, (await draw.invitations())[2].code);
  await draw.host("/people/2", { hidden: true }, "PATCH");
  const host = await venue.phone(venue.hostLink);
  await sees(host, "Carry on with");
  await host.goto(draw.desk_url);
  await follow(host, "Use again");
  await expect.poll(() => previewOn(host)).toEqual(["Ann", "Shy"]);
  expect(await host.getByLabel("Blank cards").inputValue()).toBe("1");
  await press(host, "Create and print the invitations");
  await follow(host, "Host's desk");
  await expect.poll(() => host.locator(".people li").nth(1).innerText()).toContain("hidden");
});

test("a list that is sent again, even after a lost reply, adds only its new row", async () => {
  const draw = await venue.draw({ title: "Again", source: dice, invite: ["Ann", "Ben"] });
  const host = await venue.phone(sheetOf(draw));
  await host.getByText("Add people").click();
  await namesField(host).fill("Name\nAnn\nCy\nBen");
  await host.getByLabel("Blank cards").fill("1");
  await sees(host, "This adds 1 name");
  const loseReply = async (route) => {
    await draw.host("/people", route.request().postDataJSON());
    await route.abort();
  };
  await host.route(/people$/, loseReply, { times: 1 });
  await press(host, "Add these");
  await expect.poll(async () => (await draw.invitations()).length).toBe(4);
  await press(host, "Add these");
  await expect.poll(() => namesField(host).inputValue()).toBe("");
  expect((await draw.invitations()).map(({ name }) => name)).toEqual(["Ann", "Ben", "Cy", null]);
  await host.getByLabel("only the new cards (2)").check();
  await expect.poll(async () => (await cardsOn(host))[0]).toBe("Cy");
});

test("a blank card seats one guest, under the name that they type", async () => {
  const draw = await venue.draw({ title: "Blank", source: dice, blank_cards: 1 });
  const sheet = await venue.phone(sheetOf(draw));
  const link = await scan(sheet.locator(".cards svg").first());
  await throwHand(await venue.phone(link), "Guest");
  await sees(await venue.phone(link), "You are in!");
  await expect.poll(() => cardsOn(sheet)).toEqual(["Guest"]);
  expect((await draw.view()).seat_count).toBe(1);
});

test("a long sheet says that it prints in parts, and a search finds 髙橋 as 高橋", async () => {
  const invite = [...Array.from({ length: 1499 }, (_, at) => `Guest ${at}`), "髙橋 蓮"];
  const draw = await venue.draw({ title: "Hall", source: dice, invite });
  const sheet = await venue.phone(sheetOf(draw));
  await sees(sheet, "There are 1,500 cards");
  expect((await savedBy(sheet, "Save the links as CSV")).text.split("\r\n")).toHaveLength(1502);
  await sheet.getByLabel("Search by name").fill("高橋");
  await expect.poll(() => cardsOn(sheet)).toEqual(["髙橋 蓮"]);
  const desk = await venue.phone(draw.desk_url);
  await desk.getByLabel("Name, number, code or column").fill("高橋");
  await manage(desk, "髙橋 蓮");
  await sees(desk, "#1500");
});

test("a correction reaches an open phone, and a throw under the old terms is refused", async () => {
  const prizes = [{ count: 1, label: "Bycicle" }];
  const draw = await venue.draw({ title: "Typo", source: dice, prizes });
  const [awake, asleep] = [await venue.phone(draw.join_url), await venue.phone("about:blank")];
  await asleep.route(/news/, () => {});
  await asleep.goto(draw.join_url);
  await asleep.getByLabel("Your name").fill("Aoi");

  const desk = await venue.phone(draw.desk_url);
  await desk.getByText("Correct the title or the prizes").click();
  await desk.getByLabel("Title").fill("Mended");
  await desk.getByLabel("Prize 1", { exact: true }).fill("Bicycle");
  await press(desk, "Save the correction");
  for (const page of [desk, awake]) await sees(page, "Mended");

  await press(asleep, "Throw at random");
  await sees(asleep, "The host corrected the title or the prizes");
  await sees(asleep, "Mended");
  expect((await draw.view()).seat_count).toBe(0);
  await throwHand(asleep);
  await draw.lock();
  await draw.roll();
  await sees(asleep, "Bicycle");
});
