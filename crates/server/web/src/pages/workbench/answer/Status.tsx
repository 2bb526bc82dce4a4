/** How the question is getting on, with the button that stops it. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { counted, grouped, translated } from "../../../common/ui/language";
import type { Session } from "../state/session";
import { Icon } from "../ui/Icon";

/** A question that is over sooner than this shows no progress, which would only flicker. */
const TICK_MS = 250;

const words = translated({
  en: {
    solving: "Solving…",
    refining: "Seeking exact fractions…",
    positions: (count: number) => counted(count, "position"),
    solved: "Solved in",
    stop: "Stop",
    stopped: "Stopped",
    again: "Solve again",
    failed: "Not solved",
    inRules: (line: number) => `Error in line ${line} of the rules`,
    earlier: " · showing an earlier answer",
  },
  ja: {
    solving: "計算中…",
    refining: "厳密な分数を計算中…",
    positions: (count: number) => `${grouped(count)} 局面`,
    solved: "計算完了",
    stop: "中止",
    stopped: "中止しました",
    again: "もう一度計算",
    failed: "答えを出せません",
    inRules: (line: number) => `ルールの ${line} 行目にエラー`,
    earlier: " · 直前の答えを表示中",
  },
});

function duration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${Math.ceil(milliseconds)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}

export function Status({
  session,
  showsEarlier,
}: {
  session: Session;
  showsEarlier: boolean;
}): VNode {
  const { activity, failure, shown } = session.state;
  const said = useRef<[string, string]>(["", ""]);
  const [, setTicks] = useState(0);
  const since = activity.kind === "asking" ? activity.since : undefined;
  useEffect(() => {
    const timer =
      since === undefined ? undefined : setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [since]);

  const elapsed = since === undefined ? 0 : performance.now() - since;
  const isLong = elapsed >= TICK_MS;
  const earlier = showsEarlier ? words().earlier : "";
  // While a quick question is asked the line stays as it was.
  let [news, figures] = activity.kind === "asking" ? said.current : ["", ""];
  if (activity.kind === "asking" && isLong) {
    news = shown?.isEarly && !shown.isStale ? words().refining : words().solving;
    figures = `${(elapsed / 1000).toFixed(1)} s`;
    if (activity.positions > 0) figures += ` · ${words().positions(activity.positions)}`;
  } else if (failure) {
    figures = "";
    news =
      (failure.place?.field === "rules" ? words().inRules(failure.place.line) : words().failed) +
      earlier;
  } else if (activity.kind === "done") {
    [news, figures] = [words().solved, duration(activity.milliseconds)];
  } else if (activity.kind === "stopped") {
    news = words().stopped + earlier;
  }
  said.current = [news, figures];
  return (
    <div class="status" data-activity={activity.kind}>
      {isLong && <span class="spinner" />}
      <p>
        {/* The figures change too often to be read aloud. */}
        <span role="status">{news}</span> {figures}
      </p>
      {(isLong || activity.kind === "stopped") && (
        <button type="button" onClick={() => (isLong ? session.stop() : session.ask())}>
          {isLong && <Icon name="stop" />}
          {isLong ? words().stop : words().again}
        </button>
      )}
    </div>
  );
}
