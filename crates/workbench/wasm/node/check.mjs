/**
 * `node check.mjs GUNBAI MODULE [SOURCE]...` sends the same requests to the native engine and to the
 * module, and fails if any answers differ. It lists the questions that only the native one finishes.
 */

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { SOURCES } from "./corpus.mjs";

const NATIVE_SECONDS = 2;
const MODULE_SECONDS = 20;
/** A figure's text must be the same. The double that is plotted may come from other bounds. */
const TOLERANCE = 1e-8;

/** A process that speaks the protocol. It is started afresh after a request that takes too long. */
class Engine {
  constructor(command, seconds) {
    this.command = command;
    this.seconds = seconds;
  }

  /** The last message, or undefined if time or memory runs out. */
  async ask(request) {
    if (!this.child) {
      const [program, ...args] = this.command;
      this.child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
      this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    }
    const timer = setTimeout(() => this.stop(), this.seconds * 1000);
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const message = await this.lastMessage();
    clearTimeout(timer);
    return message?.limit ? undefined : message;
  }

  async lastMessage() {
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      // The last line of a process that has been stopped may be cut short.
      if (!this.child) return undefined;
      const message = JSON.parse(line.value);
      if (message.kind !== "progress" && message.kind !== "early") return message;
    }
    if (this.child) throw new Error(`${this.command.join(" ")} has ended by itself`);
  }

  stop() {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }
}

/** Where two messages first differ, if they do. */
function difference(a, b, path) {
  if (typeof a === "number" && typeof b === "number") {
    const isFraction = !Number.isInteger(a) || !Number.isInteger(b);
    if (isFraction && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a))) return undefined;
  }
  if (a && b && typeof a === "object" && typeof b === "object" && a.kind === b.kind) {
    for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
      const found = difference(a[key], b[key], `${path}.${key}`);
      if (found) return found;
    }
    return undefined;
  }
  const shown = (value) => JSON.stringify(value)?.slice(0, 400);
  return a === b ? undefined : `${path}\n  native ${shown(a)}\n  module ${shown(b)}`;
}

const [gunbai, path, ...chosen] = process.argv.slice(2);
const native = new Engine([gunbai, "workbench", "--engine"], NATIVE_SECONDS);
const module = new Engine(["node", join(import.meta.dirname, "engine.mjs"), path], MODULE_SECONDS);

async function compare(name, request, counts) {
  const expected = await native.ask(request);
  if (!expected) {
    counts["too long natively"] += 1;
    return;
  }
  const actual = await module.ask(request);
  const found = actual && difference(expected, actual, "message");
  if (!actual) {
    counts["too long for the module"] += 1;
    console.log(`too long: ${name}`);
  } else if (found) {
    counts.different += 1;
    process.exitCode = 1;
    console.log(`DIFFERENT: ${name}: ${found}`);
  } else {
    counts[expected.kind === "failure" ? "the same error" : "the same answer"] += 1;
  }
  for (const offer of expected.offers ?? []) {
    // Whether `auto` finds fractions depends on the clock.
    const question = { ...offer.question, accuracy: "decimal" };
    const asked = { kind: "ask", program: request.program, question };
    await compare(`${name}, ${question.view}`, asked, counts);
  }
}

for (const source of chosen.length > 0 ? chosen : Object.keys(SOURCES)) {
  const counts = {
    "the same answer": 0,
    "the same error": 0,
    different: 0,
    "too long for the module": 0,
    "too long natively": 0,
  };
  for (const [name, request] of SOURCES[source]()) {
    if (request) await compare(name, request, counts);
  }
  console.log(source, counts);
}
native.stop();
module.stop();
