/** Where anyone may join: the expected number, a pause, and removing a flood of false seats. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Confirmed } from "../../common/hosting/Confirmed";
import { isOverExpected } from "../../common/hosting/Crowding";
import { type Hosted, isDesk } from "../../common/hosting/page";
import { CountField } from "../../common/terms/fields";
import { readCount } from "../../common/ui/count";
import { counted, grouped, language, timeSpan, translated } from "../../common/ui/language";
import { Alarm } from "../../common/ui/page";
import { useAction } from "../../common/ui/use-action";
import { useRefreshed } from "../../common/ui/use-loaded";

const MOST_EXPECTED = 200_000;

const words = translated({
  en: {
    heading: "Too many joining?",
    expected: "Warn me past this many players (0 for never)",
    save: "Save",
    pause: "Pause joining",
    resume: "Resume joining",
    bursts: "Seats that came in a burst",
    hint: "A real crowd can come this fast too, so look at the names.",
    burst: (count: number, span: string, time: string) =>
      `${counted(count, "seat")} in ${span}, from ${time}`,
    remove: "Remove them all",
    question: "Any real guest among them will be told, and can throw again.",
    yes: "Remove",
  },
  ja: {
    heading: "参加者が多すぎるとき",
    expected: "この人数を超えたら知らせる（0 なら知らせない）",
    save: "保存",
    pause: "受付を一時停止",
    resume: "受付を再開",
    bursts: "短時間に集中した参加",
    hint: "本物の参加者が一斉に入っただけのこともあります。名前を見て判断してください。",
    burst: (count: number, span: string, time: string) =>
      `${time}からの${span}間に${grouped(count)}件`,
    remove: "まとめて取り消す",
    question: "本物の参加者が含まれていても、その人には通知され、もう一度参加できます。",
    yes: "取り消す",
  },
});

export function Entry({ host, view }: Hosted): VNode {
  const [expected, setExpected] = useState(`${view.expected}`);
  const [isUnfolded, setUnfolded] = useState(false);
  const changing = useAction();
  const save = (event: Event): void => {
    event.preventDefault();
    changing.run(() => host.changeEntry({ expected: readCount(expected) }));
  };
  return (
    <details
      class="fold entry"
      open={isUnfolded || view.paused || isOverExpected({ view })}
      onToggle={(event) => setUnfolded(event.currentTarget.open)}
    >
      <summary>{words().heading}</summary>
      <form class="row" onSubmit={save}>
        <label for="expected">{words().expected}</label>
        <CountField
          id="expected"
          least={0}
          most={MOST_EXPECTED}
          value={expected}
          onChange={setExpected}
        />
        <button type="submit" disabled={readCount(expected) === view.expected}>
          {words().save}
        </button>
      </form>
      <button
        type="button"
        onClick={() => changing.run(() => host.changeEntry({ paused: !view.paused }))}
      >
        {view.paused ? words().resume : words().pause}
      </button>
      <Alarm error={changing.error} />
      {isUnfolded && <Bursts host={host} view={view} />}
    </details>
  );
}

function Bursts({ host, view }: Pick<Hosted, "host" | "view">): VNode | null {
  const { value: bursts } = useRefreshed(view.revision, () => host.getBursts());
  if (!bursts?.length) return null;
  return (
    <section class="bursts">
      <h2>{words().bursts}</h2>
      <p class="hint">{words().hint}</p>
      <ul>
        {bursts.map(({ span, count, names }) => (
          <li key={span.from} class="card">
            <strong>
              {words().burst(
                count,
                timeSpan(span.to - span.from + 1),
                new Date(1000 * span.from).toLocaleTimeString(language()),
              )}
            </strong>
            <p>
              {names.map((name, at) => (
                <span key={at}>
                  <bdi>{name}</bdi>
                  {" … "}
                </span>
              ))}
            </p>
            {isDesk({ view }) && (
              <Confirmed
                label={words().remove}
                question={words().question}
                yes={words().yes}
                work={(signal) => host.until(signal).removeBurst(span)}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
