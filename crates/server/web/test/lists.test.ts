import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { draftOf, readList } from "../src/common/lists/list";
import { readPrizeList } from "../src/common/lists/prizes";
import { searchKey } from "../src/common/result/search";

const names = (text, choices = {}) =>
  readList({ text, ...choices }).invitees.map(({ name }) => name);
const saved = (name) =>
  new TextDecoder("shift_jis").decode(readFileSync(new URL(`lists/${name}`, import.meta.url)));

test.each([
  "Aoi Sato\nBen Ray\n髙橋 蓮",
  "\uFEFF Aoi Sato \r\n\r\nBen  Ray\r髙橋\u3000蓮\r\n",
  "Aoi Sato, Ben Ray, 髙橋 蓮",
  "Aoi Sato、Ben Ray、髙橋 蓮",
  "1. Aoi Sato\n2. Ben Ray\n３．髙橋 蓮",
  '"NAME"\n"Aoi Sato"\n"Ben Ray"\n"髙橋 蓮"',
  "Party, 2026\n\nNo.;Name;Dept\n1;Aoi Sato;Sales, East\n;;\n2;Ben Ray;IT\n3;髙橋 蓮;IT",
  "Guests,,\nid,Full name (required),email\n1,Aoi Sato,a@x\n2,Ben Ray,b@x\n3,髙橋 蓮,c@x",
  "番号\t姓\t名\t部署\n1\tAoi\tSato\t営業\n2\tBen\tRay\t営業\n3\t髙橋\t蓮\t総務",
  "氏\u3000名,ふりがな\nAoi Sato,あ\nBen Ray,べ\n髙橋 蓮,た",
  "氏名,氏名（カナ）\nAoi Sato,ア\nBen Ray,ベ\n髙橋 蓮,タ",
  "お名前を入力してください,出欠\nAoi Sato,出席\nBen Ray,出席\n髙橋 蓮,出席",
  "Timestamp,What is your name?\nMonday,Aoi Sato\nMonday,Ben Ray\nMonday,髙橋 蓮",
  "Aoi Sato、Ben Ray\n髙橋 蓮",
  "Aoi Sato <a@x.jp>; Ben Ray <b@x.jp>; 髙橋 蓮 <c@x.jp>",
  "名簿\n１,Aoi Sato,a@x\n２,Ben Ray,b@x\n３,髙橋 蓮,c@x",
])("%j is the same three names", (text) => {
  expect(names(text)).toEqual(["Aoi Sato", "Ben Ray", "髙橋 蓮"]);
});

const STAFF = ["山田 太郎", "佐藤 花子", "鈴木 一郎"];

test.each([
  ["heading-employee", ["Ann Lee", "Bob Ray"]],
  ["heading-jugyoin", STAFF],
  ["heading-seimei", STAFF],
  ["heading-shokuin", STAFF.slice(0, 2)],
  ["heading-staff", STAFF.slice(0, 2)],
  ["family-and-given", ["山田 太郎", "山田 花子"]],
  ["name-and-surname", ["Ann Lee", "Ann Ray"]],
  ["two-name-headings", ["Ann Lee", "Bob Ray"]],
  ["kana-first", STAFF.slice(0, 2)],
  ["repeated-header", STAFF],
  ["title-and-total", STAFF.slice(0, 2)],
  ["long-remark", STAFF.slice(0, 2)],
])("%s.csv gives its people, without asking", (file, expected) => {
  const text = saved(`${file}.csv`);
  expect([names(text), readList({ text }).isSure]).toEqual([expected, true]);
});

test("a header in words that nobody foresaw is found by its shape, and the host is asked", () => {
  const list = readList({
    text: "Liste 2026\nNr;Abteilung;Wer\n1;IT;Ann Lee\n2;IT;Bob Ray\n3;IT;Cy Fox",
  });
  expect(list).toMatchObject({ header: 1, roles: ["skip", "skip", "name"], isSure: false });
});

test("one row of a spreadsheet is one person", () => {
  expect(names("1\t山田 太郎\t営業\r\n")).toEqual(["山田 太郎"]);
});

test("the host's choices go before the guess", () => {
  const text = "Wer\tWo\nAnn\tIT\nBob\tHR\nTotal\tHR";
  const choices = { header: 0, roles: ["name", "keep"], flipped: [2, 3] };
  expect(readList({ text, ...choices }).invitees).toEqual([
    { name: "Ann", tickets: 1, columns: { Wo: "IT" } },
    { name: "Total", tickets: 1, columns: { Wo: "HR" } },
  ]);
});

test("odd names are kept, unseen ones are not, and a broken quotation is placed", () => {
  for (const list of [
    ['"Taro" Yamada', "101", "- Kim"],
    ["Aoi", "Guest (Ben +1)", "Nickname", "Dan"],
    ['"Ace" Tanaka', "King, Jr.", "Ben"],
    ["101", "102"],
  ]) {
    expect(names(list.join("\n"))).toEqual(list);
  }
  expect(names("Party\nName\nAoi\n\u200b\n\u3164")).toEqual(["Aoi"]);
  expect(names('Name,Dept\n"Ray, Ben",IT')).toEqual(["Ray, Ben"]);
  expect(readList({ text: 'Name,Dept\nAoi,IT\n"Ben,IT\nKim,IT' }).brokenLine).toBe(3);
});

test.each([
  saved("tickets.csv"),
  "部屋\t氏名\t口数\n101\tAoi\t\n102\tBen\t５口\n103\tChika\t2.0",
  "Entries;Name\n1;Aoi\n5 tickets;Ben\n2;Chika",
])("%j has the same tickets", (text) => {
  expect(readList({ text }).invitees.map(({ tickets }) => tickets)).toEqual([1, 5, 2]);
});

test("numbers are not taken for tickets without a heading that says so", () => {
  expect(readList({ text: "Aoi,101\nBen,102" })).toMatchObject({
    roles: ["name", "skip"],
    isSure: false,
  });
  expect(readList({ text: "Name,Ticket number\nAoi,101" }).roles).toEqual(["name", "skip"]);
});

test("an earlier draw's people come back as they were", () => {
  for (const people of [
    [
      { name: "Ray, Ben", tickets: 1, columns: {} },
      { name: '"Ace", Jr.', tickets: 1, columns: {} },
    ],
    [
      { name: "Ann", tickets: 3, columns: { 部署: "営業" } },
      { name: "Bob", tickets: 1, columns: {} },
    ],
  ]) {
    expect(readList(draftOf(people, { name: "Name", tickets: "Tickets" })).invitees).toEqual(
      people,
    );
  }
});

test.each([
  saved("prizes.tsv"),
  "Bike\nCake ×2\nTea x 5",
  "1\tBike\t1\n2\tCake\t２個\n3\tTea\t5",
  "Bike\t1\nCake\t2個\nTea\t5\n合計\t8",
  "景品リスト,,\n景品,単価,個数\nBike,30000,1\nCake,500,2\nTea,100,5",
])("%j is the same three prizes", (text) => {
  expect(readPrizeList(text).map(({ label, count }) => `${count} ${label}`)).toEqual([
    "1 Bike",
    "2 Cake",
    "5 Tea",
  ]);
});

test("a search finds a name in its other spellings", () => {
  expect(searchKey("髙橋\u3000﨑 𠮷田")).toBe(searchKey("高橋崎吉田"));
});
