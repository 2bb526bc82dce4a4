/** Once the draw is done: the reveal, then the whole ranking. Both show the recomputed result. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getTranscript } from "../api/routes";
import { pageOfDraw } from "../device/address";
import { Slot } from "../device/storage";
import { Failure, isOtherDraw, OtherDraw } from "../result/Failure";
import { DownloadLink, Ranking } from "../result/Ranking";
import { recompute } from "../result/recompute";
import { Unopened } from "../result/Trust";
import { translated } from "../ui/language";
import { Fan, Notice } from "../ui/page";
import { errorText, refusalText } from "../ui/problems";
import { useLoaded } from "../ui/use-loaded";
import { Reveal } from "./Reveal";

const words = translated({
  en: { verify: "Verify", replay: "Replay the reveal", another: "New draw" },
  ja: { verify: "検証する", replay: "発表をもう一度", another: "新しい抽選" },
});

export function Finale({ draw }: { draw: string }): VNode {
  const revealed = new Slot<boolean>(`revealed/${draw}`);
  const [revealing, setRevealing] = useState(!revealed.get());
  const { value: verdict, error } = useLoaded(draw, async () =>
    recompute(await getTranscript(draw)),
  );
  if (error) return <Notice tone="alarm">{errorText(error)}</Notice>;
  if (!verdict) {
    return (
      <div class="scene">
        <Fan />
      </div>
    );
  }
  if (verdict.kind !== "holds") return <Failure verdict={verdict} />;
  const { transcript } = verdict;
  if (isOtherDraw(transcript, draw)) return <OtherDraw />;
  const finish = (): void => {
    revealed.set(true);
    setRevealing(false);
  };
  if (revealing) return <Reveal transcript={transcript} onFinish={finish} />;
  return (
    <>
      <Ranking transcript={transcript} />
      <Unopened unopened={transcript.unopened} seats={transcript.seats.length} />
      <div class="controls">
        <button type="button" onClick={() => setRevealing(true)}>
          {words().replay}
        </button>
        <DownloadLink draw={draw} />
        <a class="button" href={pageOfDraw("verify", draw)}>
          {words().verify}
        </a>
        <a class="button" href="host">
          {words().another}
        </a>
      </div>
    </>
  );
}

export function Void(): VNode {
  return (
    <div class="scene">
      <Fan />
      <p role="status">{refusalText("void")}</p>
      <a class="button primary" href="host">
        {words().another}
      </a>
    </div>
  );
}
