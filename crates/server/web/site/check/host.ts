/** The built site on a plain static host, under a sub-path, and a Chromium that can reach nothing else. */

import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { setting } from "../../e2e/venue";

const PATH = "/some/where/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return new Map(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path))]),
  );
}

class Host {
  files = filesIn(setting("SITE"));
  /** Errors on the console, and requests for anything but the site's files. */
  incidents = [];
  /** The files that were asked for since the test began. */
  served = [];

  async start() {
    this.server = createServer((request, response) => this.answer(request.url, response));
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.base = `http://127.0.0.1:${this.server.address().port}${PATH}`;
    this.browser = await chromium.launch({
      executablePath: setting("CHROMIUM"),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
  }

  answer(url, response) {
    const [address] = url.split("?");
    const path =
      address.startsWith(PATH) && address.replace(/\/$/, "/index.html").slice(PATH.length);
    if (!this.files.has(path)) {
      this.incidents.push(`no such file: ${url}`);
      return response.writeHead(404).end();
    }
    this.served.push(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(this.files.get(path));
  }

  async stop() {
    await this.browser?.close();
    this.server.close();
  }

  /** What a host that compresses would have sent for the files that were served. */
  gzippedBytes() {
    const sizes = [...new Set(this.served)].map((path) => gzipSync(this.files.get(path)).length);
    return sizes.reduce((sum, size) => sum + size);
  }

  /** A first visit, with nothing stored or cached. */
  async visit(address, options = {}) {
    const context = await this.browser.newContext({ locale: "en-GB", ...options });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => this.incidents.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error") this.incidents.push(message.text());
    });
    await context.route(
      (url) => !url.href.startsWith(this.base),
      (route) => {
        this.incidents.push(`outside the site: ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    await page.goto(this.base + address);
    return page;
  }
}

export function useHost() {
  const host = new Host();
  beforeAll(() => host.start());
  afterAll(() => host.stop());
  afterEach(async () => {
    await Promise.all(host.browser.contexts().map((context) => context.close()));
    host.served = [];
    expect(host.incidents.splice(0)).toEqual([]);
  });
  return host;
}
