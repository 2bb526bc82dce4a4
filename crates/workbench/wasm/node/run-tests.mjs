/** Cargo's runner for tests that are built as WebAssembly. They cannot print, and a failure traps. */

import { readFileSync } from "node:fs";
import { start } from "./module.mjs";

// The whole trace shows which test it was.
Error.stackTraceLimit = 50;
const tests = start(new WebAssembly.Module(readFileSync(process.argv[2])), console.log);
process.exitCode = tests.main(0, 0);
