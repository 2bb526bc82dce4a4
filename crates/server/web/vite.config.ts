import { readdirSync } from "node:fs";
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from "vite";
import { singleFile } from "./single-file";
import { guideModule } from "./src/pages/guide/render";

/**
 * Each of these is built alone, so that a phone loads only what it runs, and in few files: every
 * file costs the server another connection from every phone.
 */
const PHONE_PAGES: string[] = ["play", "room"];
/** All the others share their code, but for the workbench, which a draw's server does not serve. */
const PAGES: string[] = readdirSync("src")
  .flatMap((file) => /^(.*)\.html$/.exec(file)?.[1] ?? [])
  .filter((page) => !PHONE_PAGES.includes(page) && page !== "workbench");
/** Guests bring old phones. These are the first with flexbox gaps and :focus-visible. */
export const TARGET: string[] = ["chrome87", "firefox85", "safari15.4"];

/**
 * Vite wraps each `import()` in a helper that fetches the module's styles and imports early. The
 * modules that load late here link their own styles, and the helper would cost every phone 700 bytes.
 */
const plainImports: Plugin = {
  name: "plain-imports",
  transform: (_, id) =>
    id === "\0vite/preload-helper.js" ? "export const __vitePreload = (load) => load();" : null,
};

/** The library that reads Markdown needs a newer browser than guests may have. */
const guide: Plugin = {
  name: "guide",
  transform: (text, id) =>
    id.endsWith(".md") ? { code: guideModule(text), map: null, moduleType: "js" } : null,
};

const phonePages: Plugin = {
  name: "phone-pages",
  async generateBundle(_, bundle) {
    const names = new Set(Object.keys(bundle));
    for (const page of PHONE_PAGES) {
      const config = configFor([page], { write: false });
      const built = await build({ ...config, configFile: false, logLevel: "warn" });
      for (const file of (built as Rolldown.RolldownOutput).output) {
        const source = file.type === "chunk" ? file.code : file.source;
        // A name holds a hash of its contents, so one that is there already is the same file.
        if (!names.has(file.fileName))
          this.emitFile({ type: "asset", fileName: file.fileName, source });
        names.add(file.fileName);
      }
    }
  },
};

function configFor(pages: string[], more: UserConfig["build"], plugins: Plugin[] = []): UserConfig {
  return {
    plugins: [plainImports, ...plugins],
    root: "src",
    // Relative, so that the pages also work under a proxy's sub-path.
    base: "./",
    build: {
      target: TARGET,
      // The content security policy forbids data: URLs.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: pages.map((page) => `src/${page}.html`),
        // Defining a field as the standard says takes a helper, and no class here needs that.
        transform: { assumptions: { setPublicClassFields: true } },
        // What most pages use goes in one file, in place of several.
        output: { codeSplitting: { groups: [{ name: "shared", minShareCount: 7 }] } },
      },
      ...more,
    },
  };
}

export default defineConfig(
  configFor(
    PAGES,
    // The libraries in the pages ask that their licences go with them.
    { outDir: "../dist", emptyOutDir: true, license: { fileName: "licences.txt" } },
    [guide, phonePages, singleFile("janken", TARGET)],
  ),
);
