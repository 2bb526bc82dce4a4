/**
 * Builds the workbench alone. By default its page asks `gunbai workbench`. With `--mode site` it
 * runs the `gunbai.wasm` that lies beside it.
 */

import { defineConfig } from "vite";

export default defineConfig(({ mode }) => ({
  root: "src",
  // Relative, so that a site can be served under any path.
  base: "./",
  build: {
    // Newer than the draw's pages ask, since nobody writes rules on a guest's old phone.
    target: ["chrome111", "firefox114", "safari16.4"],
    outDir: "../dist/workbench",
    // A site's folder has its other pages too.
    emptyOutDir: mode !== "site",
    license: { fileName: "workbench-licences.txt" },
    modulePreload: { polyfill: false },
    // The editor is most of the script, and the page can show nothing without it.
    chunkSizeWarningLimit: 800,
    rolldownOptions: { input: "src/workbench.html" },
  },
}));
