/** Starts a module of gunbai's under Node, with the imports that a page gives it. */

import { randomFillSync } from "node:crypto";

/** Gives the exports of a new instance of `module`. Each message that it sends goes to `send`. */
export function start(module, send) {
  const bytes = (address, len) => new Uint8Array(exports.memory.buffer, address >>> 0, len >>> 0);
  const gunbai = {
    now: () => performance.now(),
    random: (address, len) => randomFillSync(bytes(address, len)),
    send: (address, len) => send(new TextDecoder().decode(bytes(address, len))),
  };
  const { exports } = new WebAssembly.Instance(module, { gunbai });
  return exports;
}
