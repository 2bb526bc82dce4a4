import { expect, test } from "vitest";
import { readCode, readPass } from "../src/common/device/codes";

test("a code is read as the server reads it", () => {
  expect(readCode("ab0o-1iIl ＬＯ９z")).toBe("AB001111109Z");
});

test("a pass that a phone made up stays as it is, and a code in its place does not", () => {
  const madeUp = "0a1f".repeat(16);
  expect(readPass(`${madeUp}.`)).toBe(madeUp);
  expect(readPass("abcd-efgh-oil2")).toBe("ABCDEFGH0112");
});
