/** Builds one page as a single file with nothing to fetch, which works from a disk or any host. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { build, type Plugin, type Rolldown } from "vite";

export function singleFile(page: string, target: string[]): Plugin {
  return {
    name: "single-file",
    async generateBundle() {
      const [built] = (await build({
        configFile: false,
        logLevel: "warn",
        build: {
          write: false,
          target,
          license: { fileName: "licences.txt" },
          lib: { entry: `src/pages/${page}/main.tsx`, formats: ["iife"], name: page },
        },
      })) as Rolldown.RolldownOutput[];
      const text = (ending: string): string => {
        const file = built?.output.find(({ fileName }) => fileName.endsWith(ending));
        const source = file?.type === "chunk" ? file.code : `${file?.source}`;
        // Any of these would end the element or the comment that holds it, or hide its end.
        if (!file || /<\/(script|style)|<!--/i.test(source)) this.error(`cannot inline ${ending}`);
        return source;
      };
      const source = html(text(".js"), text(".css"), text("licences.txt"));
      this.emitFile({ type: "asset", fileName: `${page}.html`, source });
    },
  };
}

function html(script: string, style: string, licences: string): string {
  const allowed = (inline: string): string =>
    `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;
  const policy = `default-src 'none'; img-src data:; script-src ${allowed(script)}; style-src ${allowed(style)}; base-uri 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gunbai</title>
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync("src/common/ui/fan.svg", "base64")}">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. このページには JavaScript が必要です。</noscript>
<script>${script}</script>
</body>
</html>
<!--
gunbai is licensed under MIT or Apache-2.0, at your option.

${licences.replaceAll("--", "- -")}
-->
`;
}
