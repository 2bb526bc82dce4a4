// Sends 600 bytes of its own to each client, through ws or Socket.IO. run.js forks it.
const http = require("node:http");

const LIFE_MS = 80_000;
const kind = process.argv[2];
const server = http.createServer();
/** @type {((text: string) => void)[]} */
const senders = [];

if (kind === "ws") {
  const { WebSocketServer } = require("ws");
  new WebSocketServer({ server, perMessageDeflate: false }).on("connection", (socket) => {
    socket.on("error", () => {});
    senders.push((text) => socket.send(text));
  });
} else {
  const { Server } = require("socket.io");
  new Server(server, { transports: ["websocket"], serveClient: false }).on("connection", (socket) =>
    senders.push((text) => socket.emit("r", text)),
  );
}

process.on("message", (/** @type {{ round?: number }} */ { round }) => {
  const start = `${process.hrtime.bigint()}`;
  if (round !== undefined) {
    senders.forEach((send, index) => {
      send(`${`{"round":${round},"rank":${index + 1},"proof":"`.padEnd(598, "x")}"}`);
    });
  }
  setImmediate(() => process.send({ start, peakBytes: process.resourceUsage().maxRSS * 1024 }));
});
process.on("disconnect", () => process.exit(0));
setTimeout(() => process.exit(3), LIFE_MS);
server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () =>
  process.send({ port: server.address().port }),
);
