import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { linkOfWork, linkTo, readLink } from "../src/pages/workbench/link";

const LONG = "state 山(n) { for left in 0..n { move 山(left) } } # 🎲\n".repeat(40);

describe("a link", () => {
  test("is readable when it is short", () => {
    expect(linkTo({ rules: "3d6" })).toBe("#v=1&rules=3d6");
  });

  test.each(["2 * 1d6 + 100% &#=?", "", "1d6 # The end.", LONG])(
    "gives its rules back (%#)",
    (rules) => {
      const link = linkTo({ rules });
      expect(link).toMatch(/^#[\w%&=+.-]*[^.]$/);
      expect(readLink(link).source.rules).toBe(rules);
    },
  );

  test("is compressed when it is long", () => {
    expect(linkTo({ rules: LONG }).length).toBeLessThan(LONG.length / 5);
  });

  test("holds the params, the question and the game in progress, but not the file's path", () => {
    const source = {
      rules: "x",
      settings: [{ name: "p", value: "a == b" }],
      input: "1\n2",
      misere: true,
    };
    const changes = { position: "", of: "odds" };
    const shared = { minimise: true, chances: "at_least" };
    const playing = {
      user: "second",
      seed: 2 ** 32 - 1,
      moves: ["3", "1000000000000000000001"],
      from: "",
    };
    const link = linkTo(
      { ...source, file: "/home/aoi/x.game" },
      { view: "play", play: playing, ...changes, ...shared },
    );
    expect(link).not.toContain("aoi");
    expect(readLink(link)).toEqual({
      source,
      view: "play",
      changes: {
        play: changes,
        winner: { position: "" },
        odds: { position: "" },
        expect: { position: "" },
      },
      playing,
      ...shared,
    });
    expect(linkOfWork(readLink(link))).toBe(link);
  });

  test("of version 1 keeps its meaning", () => {
    const packed = "#v=1&z=KyrNSS22NU4xUytOLbHNUzV2MVIry0wtty1JTMpJVSvIL84syczPs00EAA";
    for (const link of ["#v=1&rules=3d6&set=n%3D2&view=table&position=a", packed])
      expect(readLink(link)).toMatchObject({
        source: { rules: "3d6", settings: [{ name: "n", value: "2" }] },
        view: "table",
        changes: { table: { position: "a" } },
      });
  });

  test("is not every fragment", () => {
    expect(["", "#", "#key=abc", "#top"].map(readLink)).toEqual(Array(4).fill(undefined));
  });

  test("from a newer release says so", () => {
    expect(() => readLink("#v=2&anything")).toThrow("newer");
  });

  const huge = deflateSync(`rules=${"1".repeat(9 << 20)}`)
    .subarray(2, -4)
    .toString("base64url");
  test.each([
    "#v=1",
    "#rules=3d6",
    "#v=1&z=***",
    "#v=1&rules=x&view=constructor",
    "#v=1&rules=x&moves=1-x",
    "#v=1&rules=x&set=n",
    linkTo({ rules: LONG }).slice(0, -20),
    `#v=1&z=${huge}`,
  ])("that is broken says so (%#)", (link) => {
    expect(() => readLink(link)).toThrow("broken");
  });
});
