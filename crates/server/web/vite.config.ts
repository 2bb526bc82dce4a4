import { defineConfig, normalizePath } from "vite";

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
  "screen",
  "table",
  "verify",
];
/** What a phone's page needs, of the code that several pages share. */
const FOR_PHONES =
  /preact|noble\/hashes|preload|^src\/shared\/(api\/(request|routes)|device\/(?!polling|files)|sealing|ui|wheel\/(?!HandsChoice|hands-choice)|protocol\/(chain|hash|random|roster|terms)|result\/([Tt]rust|SeatName|seat-name))/;

/** A module's id holds the folder of the build, whose name must not count. */
function isForPhones(id: string): boolean {
  return FOR_PHONES.test(normalizePath(id).replace(`${normalizePath(import.meta.dirname)}/`, ""));
}

export default defineConfig({
  root: "src",
  // Relative, so that the pages also work under a proxy's sub-path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    // Guests bring old phones. These are the first with flexbox gaps and :focus-visible.
    target: ["chrome87", "firefox85", "safari15.4"],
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
