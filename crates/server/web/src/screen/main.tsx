import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Hosted, showHostPage } from "../hosting/page";
import { type ChosenSeat, SeatPanel } from "../hosting/SeatPanel";
import { Title } from "../ui/page";
import { roundTitle } from "../ui/rounds";
import { useWakeLock } from "../ui/use-wake-lock";
import { Countdown } from "./Countdown";
import { Finale, Void } from "./Finale";
import { Gathering } from "./Gathering";
import { Placard } from "./Placard";
import type { Staged } from "./staged";
import "./screen.css";

function Screen(hosted: Hosted): VNode {
  useWakeLock();
  const { draw, view } = hosted;
  const [chosen, setChosen] = useState<ChosenSeat>();
  return (
    <main class="hall">
      <Placard draw={draw} view={view} />
      <div class="stage">
        <Title text={roundTitle(draw.title, draw.round)} />
        <Scene {...hosted} onManage={setChosen} />
      </div>
      {chosen && <SeatPanel {...hosted} seat={chosen} onClose={() => setChosen(undefined)} />}
    </main>
  );
}

function Scene(staged: Staged): VNode {
  switch (staged.view.phase) {
    case "open":
      return <Gathering {...staged} />;
    case "locked":
      return <Countdown {...staged} />;
    case "done":
      return <Finale {...staged} />;
    case "void":
      return <Void {...staged} />;
  }
}

document.documentElement.classList.add("projected");
showHostPage("screen", Screen);
