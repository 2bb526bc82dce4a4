/** Firefox and WebKit as the system has them, which Playwright cannot drive. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { onTestFinished, vi } from "vitest";
import { freePort } from "../e2e/gateways";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const DRIVERS = {
  Firefox: {
    program: "geckodriver",
    capabilities: { "moz:firefoxOptions": { args: ["--width=500", "--height=900"] } },
  },
  WebKit: { program: "WebKitWebDriver", capabilities: {} },
};

/** Every request goes to the server's port, so its origin can be as insecure as a LAN address. */
export async function openBrowser(engine, serverPort) {
  const [{ program, capabilities }, port] = [DRIVERS[engine], await freePort()];
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  let session = "";
  const send = async (path, body?, method = body ? "POST" : "GET") => {
    const address = `http://127.0.0.1:${port}${session}${path}`;
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(address, { method, headers, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  onTestFinished(async () => {
    if (session) await send("", undefined, "DELETE");
    driver.kill();
    await once(driver, "exit");
  });
  await vi.waitFor(() => send("/status"), { timeout: 20_000 });
  const server = `127.0.0.1:${serverPort}`;
  const proxy = { proxyType: "manual", httpProxy: server, sslProxy: server };
  const alwaysMatch = { ...capabilities, proxy };
  session = `/session/${(await send("/session", { capabilities: { alwaysMatch } })).sessionId}`;

  // A driver's own wait ends when the page is left.
  const find = (value) =>
    vi.waitFor(() => send("/element", { using: "css selector", value }), { timeout: 20_000 });
  const at = async (selector) => `/element/${(await find(selector))[ELEMENT]}`;
  return {
    goto: (url) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    resize: (size) => send("/window/rect", size),
    click: async (selector) => send(`${await at(selector)}/click`, {}),
    type: async (selector, text) => send(`${await at(selector)}/value`, { text }),
    evaluate: (script) => send("/execute/sync", { script: `return ${script}`, args: [] }),
    /** At an offset from the element's centre. */
    async pointAt(selector, x, y) {
      const actions = [
        { type: "pointerMove", origin: await find(selector), x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      await send("/actions", { actions: [{ type: "pointer", id: "finger", actions }] });
    },
    async screenshot(name) {
      const folder = process.env.SCREENSHOTS;
      if (folder) writeFileSync(`${folder}/${name}.png`, await send("/screenshot"), "base64");
    },
  };
}
