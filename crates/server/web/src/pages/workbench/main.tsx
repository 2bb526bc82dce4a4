/** Connects to this build's engine, and shows the workbench. */

import { render } from "preact";
import { Slot } from "../../common/device/storage";
import { language, switchLanguage } from "../../common/ui/language";
import "../../common/ui/base.css";
import "./workbench.css";
import { type Engine, Outage } from "./engine/engine";
import { type NamedGame, NativeEngine } from "./engine/native";
import { WasmEngine } from "./engine/wasm";
import { Header } from "./Header";
import { IS_SITE } from "./mode";
import { Starting } from "./Starting";
import { Bench } from "./state/bench";
import { shelveLink } from "./state/drafts";
import { Workbench } from "./Workbench";

let bench: Bench | undefined;
let outage: Outage | undefined;

function draw(): void {
  // Setting it, even to what it is, has the browser work out the style of every element again.
  if (document.documentElement.lang !== language()) document.documentElement.lang = language();
  const onLanguage = (): void => {
    switchLanguage();
    draw();
  };
  render(
    <>
      <Header bench={bench} onLanguage={onLanguage} />
      {bench ? <Workbench bench={bench} /> : <Starting outage={outage} />}
    </>,
    document.body,
  );
}

/** Moves the key from the address into storage, so that no link that is shared can hold it. */
function takeKey(): string {
  const saved = new Slot<string>("workbench/key");
  const fields = new URLSearchParams(location.hash.slice(1));
  const key = fields.get("key");
  if (key !== null) {
    // Anything else could not be sent in a header.
    saved.set(/^[!-~]+$/.test(key) ? key : "");
    fields.delete("key");
    history.replaceState(null, "", `#${fields}`);
  }
  return saved.get() ?? "";
}

async function start(): Promise<void> {
  const engine: Engine = IS_SITE ? new WasmEngine("gunbai.wasm") : new NativeEngine(takeKey());
  const library = await engine.request({ kind: "library" }, () => {}, new AbortController().signal);
  if (library.kind !== "library") throw new Outage(IS_SITE ? "download" : "server");
  const onSave = (game: NamedGame): void => bench?.showGame(game);
  const game = engine instanceof NativeEngine ? await engine.watch(onSave) : undefined;
  bench = new Bench(engine, library, game, draw);
  bench.session.ask();
}

// A link that differs only in its fragment does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
document.body.replaceChildren();
draw();
start().catch((error: unknown) => {
  if (!(error instanceof Outage)) throw error;
  if (error.reason === "key") shelveLink(location.hash);
  outage = error;
  draw();
});
