import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sleep } from "../api/request";
import { getDraw, getScreen } from "../api/routes";
import type { DrawView, ScreenView } from "../api/wire";
import { drawInAddress, keepSecret, secret } from "../device/address";
import { acceptRoster, hostToken } from "../device/storage";
import { Notice, showPage, Title } from "../ui/page";
import { errorText } from "../ui/problems";
import { type Loaded, useLoaded } from "../ui/use-loaded";
import { useWakeLock } from "../ui/use-wake-lock";
import { Countdown } from "./Countdown";
import { Finale, Void } from "./Finale";
import { Gathering } from "./Gathering";
import { Invitation } from "./Invitation";
import "./screen.css";

/** However fast the crowd joins, the screen asks no more often than this. */
const REFRESH_MS = 250;

function useScreen(id: string, token: string): Loaded<ScreenView> {
  const [screen, setScreen] = useState<Loaded<ScreenView>>({});
  useEffect(() => {
    const watch = async (): Promise<void> => {
      for (let revision: number | undefined; ; await sleep(REFRESH_MS)) {
        const value = await getScreen(id, token, revision);
        if (revision === undefined) keepSecret(token, hostToken(id));
        // The finale holds the transcript to the first roster.
        if (value.roster)
          acceptRoster(id, { hash: value.roster, beforeResult: value.phase === "locked" });
        setScreen({ value });
        if (value.phase === "done" || value.phase === "void") return;
        revision = value.revision;
      }
    };
    watch().catch((error: unknown) => setScreen({ error }));
  }, [id, token]);
  return screen;
}

function Screen({ id, token }: { id: string; token: string }): VNode | null {
  useWakeLock();
  const draw = useLoaded(id, () => getDraw(id));
  const screen = useScreen(id, token);
  const error = draw.error ?? screen.error;
  if (error) {
    return (
      <main class="sheet">
        <Notice tone="alarm">{errorText(error)}</Notice>
      </main>
    );
  }
  if (!draw.value || !screen.value) return null;
  return (
    <main class="hall">
      <Invitation draw={id} view={screen.value} />
      <div class="stage">
        <Title text={draw.value.title} />
        <Scene draw={draw.value} view={screen.value} token={token} />
      </div>
    </main>
  );
}

function Scene({ draw, view, token }: { draw: DrawView; view: ScreenView; token: string }): VNode {
  switch (view.phase) {
    case "open":
      return <Gathering draw={draw} view={view} token={token} />;
    case "locked":
      return <Countdown draw={draw} view={view} />;
    case "done":
      return <Finale draw={draw.id} />;
    case "void":
      return <Void />;
  }
}

const id = drawInAddress();
if (id) {
  const token = secret("token", hostToken(id));
  document.documentElement.classList.add("projected");
  showPage(() => <Screen id={id} token={token} />);
} else {
  location.replace("host");
}
