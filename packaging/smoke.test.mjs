/**
 * Uses a built program as its users would, with nothing but Node. GUNBAI_BIN names the program, and
 * GUNBAI_RUNNER what runs it, if it is for another system.
 */

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

const { GUNBAI_BIN, GUNBAI_RUNNER } = process.env;
const [COMMAND, ...LEAD] = [GUNBAI_RUNNER, resolve(GUNBAI_BIN)].filter(Boolean);
const CASES = join(import.meta.dirname, "../crates/gunbai/tests/cases");
const KEY = "smoke";

function run(args, input = "") {
  return spawnSync(COMMAND, [...LEAD, ...args], { input, cwd: CASES, encoding: "utf8" });
}

function answer(args, input) {
  const { status, stdout, stderr } = run(args, input);
  assert.equal(status, 0, `${args}: ${stderr}`);
  return stdout.trimEnd();
}

/** Starts a server, and gives the link that it prints. */
async function start(args, cwd) {
  const env = { ...process.env, GUNBAI_KEY: KEY };
  const options = { cwd, env, stdio: ["ignore", "pipe", "ignore"] };
  const child = spawn(COMMAND, [...LEAD, ...args], options);
  let banner = "";
  for await (const text of child.stdout.iterator({ destroyOnReturn: false })) {
    banner += text;
    if (/#key=\S+\s/.test(banner)) break;
  }
  const exit = once(child, "exit");
  return { url: new URL(banner.match(/http:\S+/)[0]), kill: () => child.kill("SIGKILL") && exit };
}

function serve(cwd, port) {
  return start(["serve", "--listen", `127.0.0.1:${port}`, "--data", "抽選 data"], cwd);
}

function commitment(...fields) {
  const parts = ["gunbai/2/commit", ...fields].map((part) => `${Buffer.byteLength(part)}:${part},`);
  return createHash("sha256").update(parts.join("")).digest("hex");
}

test("serve: a draw outlasts a crash, and its transcript verifies", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "gunbai-"));
  let server = await serve(folder, 0);
  context.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  const call = async (path, body, secret) => {
    const reply = await fetch(new URL(path, server.url), {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${secret}`, Connection: "close" },
      body: JSON.stringify(body),
    });
    assert.equal(reply.status, 200, path);
    return reply.text();
  };
  for (const page of ["play", "guide"]) await call((await call(page)).match(/assets[^"]+/)[0]);

  const terms = { title: "忘年会", source: { kind: "dice" } };
  const draw = JSON.parse(await call("api/draws", terms, KEY));
  const path = `api/draws/${draw.id}`;
  const seat = async (name, hand) => {
    const salt = randomBytes(32).toString("hex");
    const body = { name, hand, salt, commitment: commitment(draw.terms, name, hand, salt) };
    await call(`${path}/seats`, body);
    return `${path}/seats/${body.commitment}`;
  };
  const first = await seat("さくら", "1");
  await server.kill();
  server = await serve(folder, server.url.port);
  await seat("Zoë", "2");
  const waiting = call(`${first}?after=open`);
  await call(`${path}/lock`, {}, draw.host_token);
  assert.equal(JSON.parse(await waiting).seat_count, 2);
  await call(`${path}/value`, { value: "3614425162" }, draw.host_token);
  await call(`${first}?after=locked`);
  const report = answer(["verify", "-"], await call(`${path}/transcript`));
  assert.ok(report.includes("さくら") && report.includes("Zoë"), report);
});

test("solve: problems with known answers", () => {
  for (const { name, args, stdin, expect } of JSON.parse(readFileSync(`${CASES}/cases.json`))) {
    assert.equal(answer(args, stdin), expect, name);
  }
});

test("solve: deep games and deep recursion, and a message where there is no end", () => {
  const heap = "state heap(n) { if n > 0 { move heap(n - 1) } }\n";
  const down = "fn down(n) { return if n == 0 { 0 } else { 1 + down(n - 1) } }\n";
  assert.equal(answer(["solve", "-", "heap(3000001)", "-q"], heap), "first");
  assert.equal(answer(["solve", "-", "-q"], `${heap}${down}start heap(down(1000000))`), "second");
  const { status, stderr } = run(["solve", "-"], `${heap}${down}start heap(down(-1))`);
  assert.ok([2, 3].includes(status) && stderr.includes("error"), `${status}: ${stderr}`);
});

test("workbench: its page, and an answer after a question that is stopped", async (context) => {
  const { url, kill } = await start(["workbench", "--no-open", "--listen", "127.0.0.1:0"], CASES);
  context.after(kill);
  const script = (await (await fetch(url)).text()).match(/assets[^"]+\.js/)[0];
  assert.ok((await (await fetch(new URL(script, url))).text()).length > 1000);
  const ask = (rules, question) =>
    fetch(new URL("api/ask", url), {
      method: "POST",
      headers: { Authorization: `Bearer ${url.hash.split("=")[1]}` },
      body: JSON.stringify({ kind: "ask", program: { rules }, question }),
    });
  const endless = await ask("state s(n) { while n >= 0 {} }", { position: "s(0)" });
  const progress = endless.body.getReader();
  assert.match(Buffer.from((await progress.read()).value).toString(), /progress/);
  await progress.cancel();
  assert.match(await (await ask("4d6kh3", { view: "distribution" })).text(), /15869\/1296/);
});
