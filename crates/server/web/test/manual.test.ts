/** The manual as the static site has it. scripts/check-site tests the built site in a browser. */

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { brokenLinks } from "../site/check/links";
import { versionFor } from "../site/manual/addresses";
import { blockOf } from "../site/manual/blocks";
import { codeHtml } from "../site/manual/code";
import { contents } from "../site/manual/contents";
import { manualFiles } from "../site/manual/files";
import { workbenchLink } from "../site/manual/workbench-link";
import { readLink } from "../src/pages/workbench/link";

const files = manualFiles(
  '<a href="@otherAddress@"></a><a href="@contentsAddress@"></a>@navigation@ @text@ @outline@',
);
const listed = (language) =>
  contents(language).map(({ entries }) => entries.map(({ page }) => page));

test("every link, anchor and picture of the manual leads on", () => {
  expect(files.has("manual/pictures/janken.ja.jpg")).toBe(true);
  expect(brokenLinks(new Map([...files, ["workbench.html", ""]]))).toEqual([]);
});

test("each kind of broken link is noticed", () => {
  const page = `<h2 id="here"></h2><a href="#here"></a><a href="https://example.org"></a>
    <a href="#there"></a><a class="x" href="b.html"></a><a href="/a.html"></a><img src="https://example.org/a.png">`;
  expect(brokenLinks(new Map([["a.html", page]]))).toEqual([
    "a.html: #there has no such anchor",
    "a.html: b.html leads to no file",
    "a.html: /a.html is not relative",
    "a.html: https://example.org/a.png is not relative",
  ]);
});

test("both READMEs list every page of docs/, in the same groups", () => {
  const pages = readdirSync(new URL("../../../../docs", import.meta.url))
    .filter((file) => /^[^.]+\.md$/.test(file))
    .map((file) => `docs/${file}`);
  expect(listed("en").flat()).toEqual(expect.arrayContaining(pages));
  expect(listed("ja")).toEqual(
    listed("en").map((group) => group.map((page) => versionFor(page, "ja"))),
  );
});

test("a Japanese reader keeps their navigation, and gets a translation where there is one", () => {
  expect(files.get("manual/hosting.ja.html")).toContain(
    'href="server.ja.html#rooms-for-everybody"',
  );
  expect(files.get("manual/server.ja.html")).toContain("このページは英語版のみです。");
  expect(files.get("manual/fairness.ja.html")).toContain('href="hosting.html#teams"');
});

test("code is coloured, and stays text", () => {
  const rules = codeHtml(blockOf("game a.game", "state a(n) {} # <b>"), "en");
  expect(rules).toContain('<span class="code-storage">state</span>');
  expect(rules).toContain('<span class="code-comment"># &#60;b&#62;</span>');
  for (const marker of ["console", "text"]) {
    expect(codeHtml(blockOf(marker, "$ cat <i>\n<i>"), "en")).not.toContain("<i>");
  }
});

/** What the workbench opens, for rules that this command is run on. */
function opened(command) {
  const page = [
    blockOf("game a.game", "state a(n) {}"),
    blockOf("text in.txt", "1 2"),
    blockOf("console", `$ gunbai games\n$ gunbai ${command}\nits answer`),
  ];
  const link = workbenchLink(page[0], page);
  return link && readLink(link.replace("workbench.html", ""));
}

test("an example's link asks the workbench what its command asks, or else there is none", () => {
  expect(opened("solve a.game 'a(1) + a(2)' --misere -q < in.txt")).toMatchObject({
    source: { rules: "state a(n) {}\n", input: "1 2", misere: true },
    changes: { winner: { position: "a(1) + a(2)" } },
  });
  expect(opened("table a.game --of odds --sweep p=1,2 --digits 3").changes).toEqual({
    sweep: { of: "odds", sweep: "p=1,2" },
  });
  expect(opened("expect a.game 'a(0)' --per a")).toBeUndefined();
  expect(opened("solve other.game")).toBeUndefined();
});
