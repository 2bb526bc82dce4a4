/** Once the draw is done: the reveal, then the whole ranking. Both show the recomputed result. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Slot } from "../device/storage";
import { NextRoundLink } from "../hosting/page";
import { Recomputed, type Result } from "../hosting/Recomputed";
import { DownloadLink, Ranking } from "../result/Ranking";
import { Unopened } from "../result/Trust";
import { translated } from "../ui/language";
import { Fan } from "../ui/page";
import { refusalText } from "../ui/problems";
import { Reveal } from "./Reveal";
import { DeskLink, type Staged } from "./staged";

const words = translated({
  en: { replay: "Replay the reveal" },
  ja: { replay: "発表をもう一度" },
});

export function Finale(staged: Staged): VNode {
  const waiting = (
    <div class="scene">
      <Fan />
    </div>
  );
  return (
    <Recomputed {...staged} waiting={waiting}>
      {(result) => <Show staged={staged} result={result} />}
    </Recomputed>
  );
}

function Show({ staged, result }: { staged: Staged; result: Result }): VNode {
  const { draw, onManage } = staged;
  const { transcript, rows, remarks } = result;
  const revealed = new Slot<boolean>(`revealed/${draw.id}`);
  const [revealing, setRevealing] = useState(!revealed.get());
  const finish = (): void => {
    revealed.set(true);
    setRevealing(false);
  };
  if (revealing) return <Reveal {...result} onManage={onManage} onFinish={finish} />;
  return (
    <>
      <Ranking terms={transcript.terms} rows={rows} remarks={remarks} onManage={onManage} />
      <Unopened unopened={transcript.unopened} seats={rows.length} />
      <div class="controls">
        <button type="button" onClick={() => setRevealing(true)}>
          {words().replay}
        </button>
        <DownloadLink draw={draw.id} />
        <DeskLink draw={draw} />
        <NextRoundLink {...staged} from="screen" />
      </div>
    </>
  );
}

export function Void(staged: Staged): VNode {
  return (
    <div class="scene">
      <Fan />
      <p role="status">{refusalText("void")}</p>
      <NextRoundLink {...staged} from="screen" />
    </div>
  );
}
