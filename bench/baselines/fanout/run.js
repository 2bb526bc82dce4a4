// `node run.js ws|sio CLIENTS` prints the median time of seven fan-outs, in seconds, and the
// server's peak memory, in bytes. The clients are plain ws in both cases, and on loopback.
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const ROUNDS = 7;
const CONNECTING_AT_ONCE = 200;
const LIFE_MS = 75_000;
const kind = process.argv[2];
const clients = Number(process.argv[3]);
const server = fork(`${__dirname}/server.js`, [kind]);
/** @type {(text: string) => void} */
let receive = () => {};

/** @type {(request: { round?: number }) => Promise<{ start: string, peakBytes: number }>} */
async function ask(request) {
  server.send(request);
  return (await once(server, "message"))[0];
}

/** @type {(port: number) => Promise<unknown>} */
function connect(port) {
  const path = kind === "sio" ? "socket.io/?EIO=4&transport=websocket" : "";
  const socket = new WebSocket(`ws://127.0.0.1:${port}/${path}`, { perMessageDeflate: false });
  if (kind === "ws") {
    socket.on("message", (data) => receive(`${data}`));
    return once(socket, "open");
  }
  return new Promise((connected, failed) => {
    socket.on("error", failed);
    socket.on("message", (data) => {
      // Engine.IO's open and ping, and Socket.IO's connect and event.
      const packet = `${data}`;
      if (packet[0] === "0") socket.send("40");
      else if (packet === "2") socket.send("3");
      else if (packet.startsWith("40")) connected(undefined);
      else if (packet.startsWith("42")) receive(JSON.parse(packet.slice(2))[1]);
    });
  });
}

/** @type {(round: number) => Promise<number>} */
async function fanOut(round) {
  let waiting = clients;
  const last = new Promise((resolve) => {
    receive = (text) => {
      if (text.length !== 600) throw new Error("a message came damaged");
      if (--waiting === 0) resolve(process.hrtime.bigint());
    };
  });
  const { start } = await ask({ round });
  return Number((await last) - BigInt(start)) / 1e9;
}

async function main() {
  const [{ port }] = await once(server, "message");
  let started = 0;
  const connectMore = async () => {
    while (started++ < clients) await connect(port);
  };
  await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, connectMore));
  await sleep(1000);
  const seconds = [];
  for (let round = 0; round < ROUNDS; round++) {
    seconds.push(await fanOut(round));
    await sleep(250);
  }
  const { peakBytes } = await ask({});
  console.log(seconds.sort((a, b) => a - b)[ROUNDS >> 1], peakBytes);
  process.exit(0);
}

setTimeout(() => process.exit(2), LIFE_MS);
main();
