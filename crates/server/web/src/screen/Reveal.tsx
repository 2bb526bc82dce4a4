import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Result } from "../hosting/Recomputed";
import type { Row } from "../result/rows";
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

interface Props extends Result {
  onManage(row: Row): void;
  onFinish(): void;
}

export function Reveal({ transcript, rows, onManage, onFinish }: Props): VNode {
  const acts = useMemo(() => programme(transcript.terms, rows), [rows]);
  const [reached, setIndex] = useState(0);
  const [paused, setPaused] = useState(false);
  // An absence can shorten the programme.
  const index = Math.min(reached, acts.length - 1);
  const act = acts[index] as Act;
  const manage = (row: Row): void => {
    setPaused(true);
    onManage(row);
  };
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
  }, [index, paused, acts.length]);
  return (
    <>
      {act.kind === "winners" ? (
        <Winners key={index} act={act} onManage={manage} />
      ) : (
        <HandsCircle transcript={transcript} rows={rows} turned={act.kind === "turned"} />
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
