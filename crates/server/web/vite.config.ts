import { defineConfig } from "vite";

const pages: string[] = ["index", "host", "screen", "play", "table", "verify"];

export default defineConfig({
  root: "src",
  // Relative, so that the pages also work under a proxy's sub-path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    // Guests bring old phones. These are the first with BigInt and flexbox gaps.
    target: ["chrome87", "firefox78", "safari14.1"],
    // The content security policy forbids data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: pages.map((page) => `src/${page}.html`),
      // Few files, because each one can cost the server another connection from every phone.
      output: { codeSplitting: { groups: [{ name: "shared", minShareCount: 2 }] } },
    },
  },
});
