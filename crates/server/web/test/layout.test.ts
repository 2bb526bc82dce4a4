/** Holds the sources to their layout. Biome refuses files that import one another in a circle. */

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const SOURCES = new URL("../src/", import.meta.url);

/** `pages/play` or `common/api`. */
function folderOf(path: string): string {
  return path.split("/").slice(0, 2).join("/");
}

const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path));

/** Each file, with the files that it names by a relative path. No path has its `.ts` or `.tsx`. */
const imports = new Map(
  files.map((file) => {
    const named = readFileSync(new URL(file, SOURCES), "utf8").matchAll(/"(\.\.?\/[^"]+)"/g);
    const paths = [...named].map(([, path]) => posix.join(posix.dirname(file), path as string));
    return [file.replace(/\.tsx?$/, ""), paths.map((path) => path.replace(/\.tsx?$/, ""))];
  }),
);

function reachedFrom(file: string): Set<string> {
  const reached = new Set([file]);
  for (const one of reached) for (const next of imports.get(one) ?? []) reached.add(next);
  return reached;
}

test("every script is under pages/ or common/", () => {
  expect(files.filter((file) => !/^(pages|common)\/[^/]+\//.test(file))).toEqual([]);
});

test("only a page's own files import its files", () => {
  const strays = [...imports].flatMap(([file, paths]) =>
    paths
      .filter((path) => path.startsWith("pages/") && folderOf(path) !== folderOf(file))
      .map((path) => `${file} imports ${path}`),
  );
  expect(strays).toEqual([]);
});

test("what is in common/ is used by at least two pages", () => {
  const pages = [...imports.keys()].filter((file) => file.endsWith("/main")).map(reachedFrom);
  const unshared = [...imports.keys()].filter(
    (file) => file.startsWith("common/") && pages.filter((page) => page.has(file)).length < 2,
  );
  expect(unshared).toEqual([]);
});
