import { defineConfig, normalizePath, type Plugin } from "vite";
import { singleFile } from "./single-file";

const pages: string[] = [
  "index",
  "again",
  "check",
  "desk",
  "guide",
  "host",
  "invitations",
  "look",
  "play",
  "record",
  "room",
  "screen",
  "table",
  "verify",
];
/** Guests bring old phones. These are the first with flexbox gaps and :focus-visible. */
const TARGET: string[] = ["chrome87", "firefox85", "safari15.4"];
/** What a phone's page needs, of the code that several pages share. */
const FOR_PHONES =
  /preact|noble\/hashes|preload|^src\/common\/(api\/(request|routes|seating)|device\/(?!files)|sealing|seat|game\/([Cc]hant|countdown)|ui\/(?!absence|count|paste)|wheel\/(?!HandsChoice|hands-choice|figures|scale)|protocol\/(chain|hash|random|roster|terms)|result\/([Tt]rust|SeatName|seat-name))/;

/** A module's id holds the folder of the build, whose name must not count. */
function isForPhones(id: string): boolean {
  return FOR_PHONES.test(normalizePath(id).replace(`${normalizePath(import.meta.dirname)}/`, ""));
}

/**
 * Vite wraps each `import()` in a helper that fetches the module's styles and imports early. The
 * modules that load late here have no styles, and the helper would cost every phone 700 bytes.
 */
const plainImports: Plugin = {
  name: "plain-imports",
  transform: (_, id) =>
    id === "\0vite/preload-helper.js" ? "export const __vitePreload = (load) => load();" : null,
};

export default defineConfig({
  plugins: [plainImports, singleFile("janken", TARGET)],
  root: "src",
  // Relative, so that the pages also work under a proxy's sub-path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: TARGET,
    // The content security policy forbids data: URLs.
    assetsInlineLimit: 0,
    // The libraries in the pages ask that their licences go with them.
    license: { fileName: "licences.txt" },
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: pages.map((page) => `src/${page}.html`),
      // Few files, because each one can cost the server another connection from every phone.
      output: { codeSplitting: { groups: [{ name: "shared", test: isForPhones }] } },
    },
  },
});
