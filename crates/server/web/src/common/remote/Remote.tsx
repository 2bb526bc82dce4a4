/** The ceremony's controls. They name nobody before the screen does, so the room may see them. */

import type { VNode } from "preact";
import type { BeatKind, CeremonyView } from "../api/wire";
import { Confirmed } from "../hosting/Confirmed";
import { type Hosted, isHeld } from "../hosting/page";
import { SeatName } from "../result/SeatName";
import { absenceWords } from "../ui/absence";
import { grouped, translated } from "../ui/language";
import { Alarm } from "../ui/page";
import { boardWords, prizeName } from "./prizes";
import { type Controls, useRemote, useRolling } from "./use-remote";
import "./remote.css";

const beatWords = translated<Record<BeatKind, string>>({
  en: {
    ready: "The opening",
    thrown: "Everyone's hands",
    turned: "The spin",
    prize: "Prize",
    winners: "Winners",
    replacement: "A prize passes on",
    result: "The whole result",
  },
  ja: {
    ready: "オープニング",
    thrown: "全員の手",
    turned: "スピン",
    prize: "景品の紹介",
    winners: "当選者の発表",
    replacement: "繰り上げの発表",
    result: "結果の一覧",
  },
});

const words = translated({
  en: {
    heading: "Remote",
    now: "On the screen",
    following: "Next:",
    next: "Next",
    back: "Back",
    rolling: "The names are rolling…",
    notHere: "Not here",
    here: "Here after all",
    nextPrize: "Which prize comes next",
    left: (count: string) => `${count} to name`,
    rest: (count: string) => `Name the other ${count} at once`,
    oneByOne: "Winners one by one",
    playsItself: "Play by itself",
    sound: "Sound",
    end: "Skip to the result",
    endMeans: "Every screen and every phone shows the whole result at once. That cannot be undone.",
    endYes: "Show everything",
    replay: "Replay the ceremony",
    held: "Phones wait until the screen names them.",
  },
  ja: {
    heading: "リモコン",
    now: "いまの画面",
    following: "次：",
    next: "次へ",
    back: "戻る",
    rolling: "抽選の演出中…",
    notHere: "不在",
    here: "不在を取り消す",
    nextPrize: "次に発表する景品",
    left: (count: string) => `残り${count}名`,
    rest: (count: string) => `残りの${count}名をまとめて発表`,
    oneByOne: "1人ずつ発表",
    playsItself: "自動で進める",
    sound: "音",
    end: "結果の一覧へ飛ぶ",
    endMeans: "すべての画面とスマホに、全員の結果がすぐに表示されます。元には戻せません。",
    endYes: "すべて公開する",
    replay: "発表をもう一度",
    held: "スマホの結果は、画面で名前が出るまで伏せられます。",
  },
});

interface Props extends Hosted {
  ceremony: CeremonyView;
  controls: Controls;
}

/** The desk's. */
export function Remote(hosted: Hosted & { ceremony: CeremonyView }): VNode {
  const { draw, ceremony } = hosted;
  const controls = useRemote(hosted, ceremony);
  const { beat, following, prize, upcoming, board, page, pages } = ceremony;
  const describe = (kind: BeatKind, prize: number | null): string =>
    beatWords()[kind] + (prize === null ? "" : ` · ${prizeName(draw, ceremony, prize)}`);
  const paging = pages > 1 ? ` ${grouped(page + 1)} / ${grouped(pages)}` : "";
  return (
    <section class="remote card stack" aria-label={words().heading}>
      <div class="now" role="status">
        <p class="hint">{words().now}</p>
        <h2>
          <bdi>{beat === "result" ? boardWords()[board] + paging : describe(beat, prize)}</bdi>
        </h2>
        <p class="hint">
          {following && (
            <bdi>
              {words().following} {describe(following, following === "prize" ? upcoming : null)}
            </bdi>
          )}
        </p>
      </div>
      <div class="moves">
        <Moves controls={controls} />
      </div>
      <Alarm error={controls.error} />
      {beat === "result" && <Boards ceremony={ceremony} controls={controls} />}
      <Choices {...hosted} controls={controls} />
      {isHeld(hosted) && <p class="hint">{words().held}</p>}
    </section>
  );
}

export function Moves({ controls: { back, next } }: Pick<Props, "controls">): VNode {
  return (
    <>
      <button type="button" disabled={!back} onClick={back}>
        {words().back}
      </button>
      <button type="button" class={next && "primary"} disabled={!next} onClick={next}>
        {words().next}
      </button>
    </>
  );
}

export function Boards({ ceremony, controls }: Pick<Props, "ceremony" | "controls">): VNode | null {
  if (ceremony.boards.length < 2) return null;
  return (
    <div class="row tabs">
      {ceremony.boards.map((board) => (
        <button
          key={board}
          type="button"
          aria-current={board === ceremony.board}
          onClick={() => controls.take({ to: "board", board, page: 0 })}
        >
          {boardWords()[board]}
        </button>
      ))}
    </div>
  );
}

/** All but next and back. `onChosen` follows a choice that the room should see the effect of. */
export function Choices({ onChosen, ...props }: Props & { onChosen?(): void }): VNode {
  const { host, draw, view, ceremony, controls } = props;
  const { beat, prize, prizes, one_by_one, plays_itself } = ceremony;
  const button = (label: string | VNode, work: () => void, isCurrent?: boolean): VNode => (
    <button
      type="button"
      aria-current={isCurrent}
      onClick={() => {
        work();
        onChosen?.();
      }}
    >
      {label}
    </button>
  );
  const toggle = (label: string, isOn: boolean, onClick: () => void): VNode => (
    <button type="button" class="toggle" aria-pressed={isOn} onClick={onClick}>
      {label}
    </button>
  );
  const isRolling = useRolling(ceremony);
  const onStage = [
    ...ceremony.named,
    ...ceremony.absent.map((seat) => ({ ...seat, absent: true })),
  ];
  const left = prizes.flatMap(({ unnamed }, at) =>
    unnamed > 0 && at !== prize ? { at, unnamed } : [],
  );
  const rest = beat === "winners" && !isRolling ? (prizes[prize ?? 0]?.unnamed ?? 0) : 0;
  const isOver = beat === "result";
  return (
    <>
      {isRolling && <p>{words().rolling}</p>}
      {!isRolling && onStage.length > 0 && (
        <div class="not-here">
          <ul>
            {onStage.map((seat) => (
              <li key={seat.seat} class={seat.absent ? "struck" : undefined}>
                <span>
                  <SeatName of={seat} />
                </span>
                {button(seat.absent ? words().here : words().notHere, () =>
                  controls.mark(seat.commitment, seat.absent ? "present" : "absent"),
                )}
              </li>
            ))}
          </ul>
          {draw.prizes.length > 0 && <p class="hint">{absenceWords()[draw.absence].line}</p>}
        </div>
      )}
      {rest > 1 && button(words().rest(grouped(rest)), () => controls.take({ to: "rest" }))}
      {!isOver && left.length > 1 && (
        <fieldset class="next-prize">
          <legend class="label">{words().nextPrize}</legend>
          <div class="tabs">
            {left.reverse().map(({ at, unnamed }) =>
              button(
                <>
                  <bdi>{prizeName(draw, ceremony, at)}</bdi>{" "}
                  <small>{words().left(grouped(unnamed))}</small>
                </>,
                () => controls.take({ to: "choose", prize: at }),
                at === ceremony.upcoming,
              ),
            )}
          </div>
        </fieldset>
      )}
      <div class="row toggles">
        {!isOver &&
          toggle(words().oneByOne, one_by_one, () =>
            controls.take({ to: "pace", one_by_one: !one_by_one }),
          )}
        {!isOver &&
          toggle(words().playsItself, plays_itself, () =>
            controls.take({ to: "pace", plays_itself: !plays_itself }),
          )}
        {toggle(words().sound, !view.look.muted, controls.mute)}
        {isOver && button(words().replay, () => controls.take({ to: "replay" }))}
      </div>
      {!isOver && <EndCeremony host={host} />}
    </>
  );
}

export function EndCeremony({ host }: Pick<Hosted, "host">): VNode {
  return (
    <Confirmed
      label={words().end}
      question={words().endMeans}
      yes={words().endYes}
      work={(signal) => host.until(signal).reveal({ to: "end" })}
    />
  );
}
