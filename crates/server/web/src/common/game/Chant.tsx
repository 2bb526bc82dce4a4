/** The chant before the hands are shown. It covers the page, and its last word fades over the result. */

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { translated } from "../ui/language";
import { Sign } from "../wheel/Sign";
import { BEAT_MS, useStepsLeft } from "./countdown";
import "./chant.css";

const BUZZ_MS = { beat: 30, shout: 150 };

/** From the last word back. A longer wait shows the first. */
const words = translated({
  en: {
    first: ["Shoot!", "Scissors…", "Paper…", "Rock…", "Ready?"],
    replay: ["Shoot!", "Scissors…", "Paper…", "Rock…", "Again!"],
  },
  ja: {
    first: ["ぽん！", "けん", "じゃん", "グー！", "最初は"],
    replay: ["しょ！", "あいこで…"],
  },
});

export function Chant({ end, isReplay }: { end: number; isReplay: boolean }): VNode | null {
  const beats = useStepsLeft(end, BEAT_MS);
  const chant = words()[isReplay ? "replay" : "first"];
  const beat = Math.min(beats, chant.length - 1);
  useEffect(() => {
    if (beat >= 0 && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(beat > 0 ? BUZZ_MS.beat : BUZZ_MS.shout);
  }, [beat]);
  if (beats < 0) return null;
  return (
    <div class={beat > 0 ? "chant" : "chant shout"} role="status">
      {beat > 0 && <Sign key={`fist ${beats}`} hand={0} />}
      <p key={beat}>{chant[beat]}</p>
    </div>
  );
}
