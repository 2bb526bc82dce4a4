/** Builds the static site, all but the workbench. scripts/site runs it, in the folder above. */

import { defineConfig, type Plugin } from "vite";
import { singleFile } from "../single-file";
import { linkTo } from "../src/pages/workbench/link";
import { TARGET } from "../vite.config";
import { manualFiles } from "./manual/files";
import { readmeExample } from "./manual/readme-example";
import { readText } from "./manual/repository";

const TEMPLATE = "manual/template.html";

/** Vite has by now given the template the addresses of its styles and pictures. */
const manual: Plugin = {
  name: "manual",
  enforce: "post",
  generateBundle(_, bundle) {
    const template = bundle[TEMPLATE];
    if (template?.type !== "asset") return this.error(`${TEMPLATE} was not built`);
    delete bundle[TEMPLATE];
    for (const [fileName, source] of manualFiles(`${template.source}`)) {
      this.emitFile({ type: "asset", fileName, source });
    }
  },
};

export default defineConfig({
  root: "site",
  // Relative, so that the site works under any path.
  base: "./",
  define: {
    EXAMPLES: {
      halve: readmeExample("halve.game"),
      sixes: readmeExample("sixes.game"),
    },
    // The same as the drawings on the front page's doors.
    QUESTIONS: {
      dice: linkTo({ rules: "4d6kh3" }),
      table: linkTo(
        { rules: readText("crates/ask/games/wythoff.game") },
        { view: "table", position: "heaps(0..=40, 0..=40)" },
      ),
    },
  },
  plugins: [manual, singleFile("janken", TARGET)],
  build: {
    target: TARGET,
    // The content security policy forbids data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The workbench is built into the same folder.
    emptyOutDir: false,
    rolldownOptions: { input: ["index.html", "verify.html", TEMPLATE].map((at) => `site/${at}`) },
  },
});
