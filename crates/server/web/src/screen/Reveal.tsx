import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Transcript } from "../protocol/verify";
import { unopenedText } from "../result/Trust";
import { translated } from "../ui/language";
import { HandsCircle } from "./HandsCircle";
import { type Act, programme } from "./programme";
import { Winners } from "./Winners";
import "./reveal.css";

const ACT_MS: Record<Act["kind"], number> = { thrown: 4000, turned: 4500, winners: 7000 };
/** The keys that a presenter's remote sends. */
const MOVES: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

const words = translated({
  en: { pause: "Pause", resume: "Resume", next: "Next", skip: "Skip to the ranking" },
  ja: { pause: "一時停止", resume: "再開", next: "次へ", skip: "番付へスキップ" },
});

export function Reveal({
  transcript,
  onFinish,
}: {
  transcript: Transcript;
  onFinish(): void;
}): VNode {
  const acts = useMemo(() => programme(transcript.terms, transcript.ranking), [transcript]);
  const [index, setIndex] = useState(0);
  const [paused, setPaused] = useState(false);
  const act = acts[index] as Act;
  const move = (by: number): void => {
    if (index + by >= acts.length) onFinish();
    else setIndex(Math.max(0, index + by));
  };
  useEffect(() => {
    const timer = paused ? undefined : setTimeout(() => move(1), ACT_MS[act.kind]);
    const onKey = ({ key }: KeyboardEvent): void =>
      move(key === "Escape" ? acts.length : (MOVES[key] ?? 0));
    addEventListener("keydown", onKey);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", onKey);
    };
  }, [index, paused]);
  return (
    <>
      {act.kind === "winners" ? (
        <Winners key={index} seats={transcript.seats} act={act} />
      ) : (
        <HandsCircle transcript={transcript} turned={act.kind === "turned"} />
      )}
      <div class="controls">
        <span class="aside">{unopenedText(transcript.unopened, transcript.seats.length)}</span>
        <button type="button" onClick={() => setPaused(!paused)}>
          {paused ? words().resume : words().pause}
        </button>
        <button type="button" onClick={() => move(1)}>
          {words().next}
        </button>
        <button type="button" onClick={onFinish}>
          {words().skip}
        </button>
      </div>
    </>
  );
}
