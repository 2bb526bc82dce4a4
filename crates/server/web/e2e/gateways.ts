/** What may stand between a phone and the server. Each listens on loopback. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect as connectSecurely } from "node:tls";
import { vi } from "vitest";
import { setting } from "./venue";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export async function freePort() {
  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), "close");
  return port;
}

function fromManual(block, serverPort) {
  const manual = readFileSync(new URL("../../../../docs/server.md", import.meta.url), "utf8");
  return manual.match(block)[0].replace("8080", serverPort);
}

/** Wi-Fi that can forget its connections without a word to either end. */
export async function wifi(serverPort, onLink = (_phone, _server) => {}) {
  const links = [];
  const relay = createServer((phone) => {
    const server = connect(serverPort, "127.0.0.1");
    for (const socket of [phone, server]) socket.on("error", () => {});
    phone.pipe(server).pipe(phone);
    links.push([phone, server]);
    onLink(phone, server);
  });
  return {
    port: await listen(relay),
    forget() {
      for (const socket of links.flat()) socket.unpipe();
    },
    stop() {
      for (const socket of links.flat()) socket.destroy();
      relay.close();
    },
  };
}

/** Wi-Fi that never delivers the end of the first reply to a request like `path`. */
export function stallingOnce(path) {
  let hasStalled = false;
  return (serverPort) =>
    wifi(serverPort, (phone, server) =>
      phone.on("data", (request) => {
        if (hasStalled || !path.test(`${request}`)) return;
        hasStalled = true;
        server.unpipe();
        server.once("data", (reply) => phone.write(reply.subarray(0, -10))).resume();
      }),
    );
}

/** A real nginx, with the `location` block that the manual gives. */
export async function nginx(serverPort) {
  const location = fromManual(/location \/draw\/ \{[^}]*\}/, serverPort);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "gunbai-nginx-"));
  // Started by root, its workers run as another user.
  chmodSync(folder, 0o755);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid pid; events {}
     http {
       ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
       access_log access.log combined;
       proxy_buffering on;
       server { listen 127.0.0.1:${port}; ${location} }
     }`,
  );
  const child = spawn(setting("NGINX"), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"]);
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/draw/`), { timeout: 20_000 });
  return {
    port,
    log: () => readFileSync(join(folder, "access.log"), "utf8"),
    async stop() {
      child.kill();
      await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

/** A real Caddy, with the site that the manual gives, and a certificate of its own making. */
export async function caddy(serverPort) {
  const site = fromManual(/^( *)draw\.example\.org \{.*?^\1\}/ms, serverPort);
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), "gunbai-caddy-"))];
  writeFileSync(
    join(folder, "Caddyfile"),
    `{
       admin off
       auto_https disable_redirects
       default_bind 127.0.0.1
       https_port ${port}
       local_certs
       skip_install_trust
     }
     ${site.replace("draw.example.org", "draw.test")}`,
  );
  const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  const child = spawn("caddy", ["run"], { cwd: folder, env, stdio: "ignore" });
  const handshake = { host: "127.0.0.1", port, servername: "draw.test", rejectUnauthorized: false };
  const greet = async () => {
    const socket = connectSecurely(handshake);
    await once(socket, "secureConnect").finally(() => socket.destroy());
  };
  await vi.waitFor(greet, { timeout: 20_000 });
  return {
    port,
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
