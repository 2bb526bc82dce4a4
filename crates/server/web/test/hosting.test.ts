import { expect, test } from "vitest";
import { namesIn, readNameTable } from "../src/hosting/name-table";
import { dealTeams } from "../src/result/rows";
import { toCsv } from "../src/result/spreadsheet";

function names(text) {
  const table = readNameTable(text);
  return namesIn(table, table.likely);
}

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

test("odd names are kept, and a broken quotation is placed", () => {
  expect(names('"Taro" Yamada\n101\n- Kim')).toEqual(['"Taro" Yamada', "101", "- Kim"]);
  for (const list of [
    ["Aoi", "Guest (Ben +1)", "Nickname", "Dan"],
    ['"Ace" Tanaka', "King, Jr.", "Ben"],
  ]) {
    expect(names(list.join("\n"))).toEqual(list);
  }
  expect(readNameTable("Party\nName\nAoi").skipped).toEqual(["Party", "Name"]);
  expect(names("101\n102")).toEqual(["101", "102"]);
  expect(names('Name,Dept\n"Ray, Ben",IT')).toEqual(["Ray, Ben"]);
  expect(readNameTable('Name,Dept\nAoi,IT\n"Ben,IT\nKim,IT').brokenLine).toBe(3);
});

test("a spreadsheet neither runs a cell, rounds it, nor takes it for a date", () => {
  const cells = [
    ["=1+1", "'=1+1"],
    [" @a", "' @a"],
    ["－1", "'－1"],
    ['a,"b"', '"a,""b"""'],
    ["a;=1", '"a;=1"'],
    ["007", '"=""007"""'],
    ["1-2", '"=""1-2"""'],
    ["3月1日", '"=""3月1日"""'],
    ["No. 7", "No. 7"],
    [-5n, "-5"],
    [2_000_000_000_002n, '"=""2000000000002"""'],
    [undefined, ""],
  ];
  const expected = `\uFEFF${cells.map(([, field]) => field).join(",")}\r\n`;
  expect(toCsv([cells.map(([cell]) => cell)])).toBe(expected);
});

test("teams are even, and leave out the absent", () => {
  const rows = Array.from({ length: 8 }, (_, seat) => ({ seat, absent: seat === 1 }));
  const seats = (count) => dealTeams(rows, count).map((team) => team.map(({ seat }) => seat));
  expect(seats(3)).toEqual([
    [0, 4, 7],
    [2, 5],
    [3, 6],
  ]);
  expect(seats(1e9)).toHaveLength(7);
});
