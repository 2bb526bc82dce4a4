/** A real server and a real Chromium, which reaches it as a phone would on a venue's network. */

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { randomSalt } from "../src/common/protocol/random";
import { committer, isSealed } from "../src/common/protocol/terms";
import { ROLL } from "./actions";
import { startRelay } from "./relay";

/** Not localhost, which browsers trust: this origin is as insecure as a LAN address. */
export const ORIGIN = "http://draw.test";
export const PHONE = { width: 360, height: 640 };
export const PROJECTOR = { width: 1280, height: 720 };
export const KEY = "test key+1";

export function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set; scripts/test sets it`);
  return process.env[name];
}

export function gunbai(...args) {
  return spawnSync(setting("GUNBAI_BIN"), args, { encoding: "utf8" });
}

class Venue {
  /** Script errors, policy violations, and requests to other origins. */
  incidents = [];
  /** All that the server printed, but for its banner. */
  log = "";
  port = 0;

  /** `gateway` starts something that stands between the browser and the server's port. */
  constructor({ base = ORIGIN, gateway = undefined, flags = [] }) {
    this.base = base;
    this.startGateway = gateway;
    this.flags = flags;
  }

  async startServer() {
    const flags = [
      "--listen",
      `127.0.0.1:${this.port}`,
      "--data",
      this.data,
      "--beacon",
      this.relay.url,
      ...this.flags,
    ];
    this.server = spawn(setting("GUNBAI_BIN"), ["serve", ...flags, "--public-url", this.base], {
      env: { ...process.env, GUNBAI_KEY: KEY },
    });
    const banner = `${(await once(this.server.stdout, "data"))[0]}`;
    for (const stream of [this.server.stdout, this.server.stderr]) {
      stream.on("data", (text) => {
        this.log += text;
      });
    }
    this.port = banner.match(/127\.0\.0\.1:(\d+)/)[1];
    this.hostLink = banner.match(/https?:\S+#key=\S+/)[0];
  }

  async killServer() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  async start() {
    this.data = mkdtempSync(join(tmpdir(), "gunbai-"));
    this.relay = await startRelay();
    await this.startServer();
    this.gateway = await this.startGateway?.(this.port);
    const { port } = this.gateway ?? this;
    this.browser = await chromium.launch({
      executablePath: setting("CHROMIUM"),
      args: [
        `--host-resolver-rules=MAP ${new URL(this.base).hostname} 127.0.0.1:${port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ],
    });
  }

  async stop() {
    await this.browser?.close();
    await this.gateway?.stop();
    await this.killServer();
    this.relay.stop();
    rmSync(this.data, { recursive: true });
  }

  /** A browser with its own storage. */
  async device(options = {}) {
    const context = await this.browser.newContext({
      locale: "en-GB",
      viewport: PROJECTOR,
      ignoreHTTPSErrors: true,
      ...options,
    });
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => this.incidents.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.incidents.push(message.text());
    });
    context.on("request", (request) => {
      const ours = [this.base, this.relay.url, `blob:${new URL(this.base).origin}`];
      if (!ours.some((start) => request.url().startsWith(`${start}/`)))
        this.incidents.push(request.url());
    });
    return context.newPage();
  }

  async phone(url, options = {}) {
    const page = await this.device({ viewport: PHONE, hasTouch: true, ...options });
    await page.goto(url);
    return page;
  }

  async api(path, body?, secret?, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${this.port}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${secret}` },
      body: JSON.stringify(body),
    });
    expect(response.status, path).toBe(200);
    return response.json();
  }

  /** A draw whose host, and any number of players, need no browser. */
  async draw(terms) {
    return this.remote(await this.api("draws", terms, KEY));
  }

  /** The same in format 1, where the phones' hands alone decide. */
  janken(terms) {
    return this.draw({ ...terms, source: { kind: "janken" } });
  }

  async remote(draw) {
    const path = `draws/${draw.id}`;
    const terms = await this.api(path);
    const commit = committer(terms);
    return {
      ...draw,
      terms,
      view: () => this.api(path),
      roll: () => this.api(`${path}/value`, { value: ROLL }, draw.host_token),
      screen_url: `${this.base}/screen?d=${draw.id}#token=${draw.host_token}`,
      desk_url: `${this.base}/desk?d=${draw.id}#token=${draw.host_token}`,
      lock: () => this.api(`${path}/lock`, {}, draw.host_token),
      again: async (terms) => this.remote(await this.api(`${path}/next`, terms, draw.host_token)),
      invitations: async () =>
        (await this.api(`${path}/invitations`, undefined, draw.host_token)).invitations,
      host: (route, body?, method?) => this.api(path + route, body, draw.host_token, method),
      step: (to, rest = {}) => this.api(`${path}/reveal`, { to, ...rest }, draw.host_token),
      transcript: () => this.api(`${path}/transcript`, undefined, draw.host_token),
      seat: async (name, hand, pass?) => {
        const opening = { hand: `${hand}`, salt: randomSalt() };
        const committed = commit(name, opening);
        await this.api(`${path}/seats`, {
          name,
          commitment: committed,
          pass,
          ...(isSealed(terms) && opening),
        });
        return { open: () => this.api(`${path}/seats/${committed}/opening`, opening) };
      },
    };
  }
}

export function useVenue(options = {}) {
  const venue = new Venue(options);
  beforeAll(() => venue.start());
  afterAll(() => venue.stop());
  afterEach(async () => {
    await Promise.all(venue.browser.contexts().map((context) => context.close()));
    expect(venue.incidents.splice(0)).toEqual([]);
  });
  return venue;
}
