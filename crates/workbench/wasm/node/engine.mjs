/**
 * `node engine.mjs MODULE [SECONDS]` does with the module what `gunbai workbench --engine` does
 * natively: it reads a request from each line, and writes each message as a line. A trap is a
 * message too, and a request is trapped if it still reports progress after so many seconds.
 */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { start } from "./module.mjs";

/** With more memory than this, a trap is taken for a table that could not double. */
const FULL_BYTES = 2 ** 30;

const [path, seconds = Infinity] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(path));
const write = (message) => process.stdout.write(`${message}\n`);
let engine = start(module, send);
let deadline;

function send(message) {
  if (performance.now() > deadline && JSON.parse(message).kind === "progress") {
    throw new Error(`no answer within ${seconds} s`);
  }
  write(message);
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = new TextEncoder().encode(line);
  deadline = performance.now() + 1000 * seconds;
  try {
    const address = engine.reserve(request.length) >>> 0;
    new Uint8Array(engine.memory.buffer).set(request, address);
    engine.reply();
  } catch (error) {
    const limit = engine.memory.buffer.byteLength > FULL_BYTES ? "memory" : undefined;
    write(JSON.stringify({ kind: "trap", limit, message: error.stack }));
    engine = start(module, send);
  }
}
