/** Everything that a phone shows after its throw. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isRefusal } from "../../common/api/request";
import { getTranscript } from "../../common/api/routes";
import type { DrawView } from "../../common/api/wire";
import { pageOfDraw } from "../../common/device/address";
import { type SavedSeat, savedRoster, savedSeats } from "../../common/device/storage";
import { isSealed, modeOf } from "../../common/protocol/terms";
import { Fingerprint, openingAssurance } from "../../common/result/Trust";
import { AssuranceNotice, assuranceOf, voidText } from "../../common/sealing/Seal";
import { exactTime, translated } from "../../common/ui/language";
import { Alarm, Notice } from "../../common/ui/page";
import { errorText } from "../../common/ui/problems";
import { useAction } from "../../common/ui/use-action";
import { SeatLink } from "./Keepsakes";
import { Pending } from "./Pending";
import { type Followed, isUnderWay } from "./progress";
import { Result } from "./Result";

const words = translated({
  en: {
    barred:
      "This round is not for this player at present: a prize of an earlier round passed to them, or they were marked absent. If that is undone before the lock, their seat comes back.",
    retry: "Throw again",
    hindsight: "Which hands would have won?",
    compare: "In this round, the big screen should show the same fingerprint.",
    compareSealed: "It should be the one that the host showed or posted at the lock.",
    witnessed: (time: string) => `This phone saved it on ${time}, before the result.`,
    cameLate:
      "This phone was waiting, and by its clock the roster came only after the beacon's round was due. Unless the clock is wrong or the connection was down, the draw could have been steered. Tell the host.",
    uncounted:
      "This phone sent its hand, but it was NOT counted. It came too late, or the server dropped it. Tell the host.",
    asleep: "This phone was asleep or offline at the lock, so it did not open its hand.",
    falseRoster:
      "Do not trust this draw. The server showed a roster without your seat, or a roster or dice different from those that this phone saved. Tell the host.",
    reported: "This result comes from the server. Verify it to recompute it on this phone.",
    verify: "Verify and see the ranking",
  },
  ja: {
    barred:
      "前の回で繰り上げ当選したか、不在として記録されたため、いまはこの回の対象外です。締め切り前に取り消されれば、自動で参加に戻ります。",
    retry: "手を出し直す",
    hindsight: "どの手なら勝てた？",
    compare: "この回の会場の画面に、同じ照合コードが出ているか確かめてください。",
    compareSealed: "締め切り時に主催者が表示・告知したものと同じか確かめてください。",
    witnessed: (time: string) => `この端末は、結果が出る前の ${time} に保存しました。`,
    cameLate:
      "この端末の時計では、名簿が届いたのは乱数の公開時刻より後でした。時計のずれや通信の途切れがなければ、結果が操作された可能性があります。主催者に知らせてください。",
    uncounted:
      "この端末は手を送信しましたが、集計されていません。間に合わなかったか、サーバーが捨てた可能性があります。主催者に知らせてください。",
    asleep:
      "締め切りのときにスリープ中かオフラインだったため、この端末の手は開封されませんでした。",
    falseRoster:
      "この抽選は信用できません。サーバーが示した名簿にあなたがいないか、名簿や出目がこの端末に保存したものと異なります。主催者に知らせてください。",
    reported: "この結果はサーバーから届いたものです。検証すると、この端末で計算し直せます。",
    verify: "検証して番付を見る",
  },
});

interface Props {
  draw: DrawView;
  /** At least one. */
  followed: Followed[];
  /** Gives up a seat that failed, while there is time to take another. */
  onRetry: ((seat: SavedSeat) => void) | undefined;
}

export function Seated({ draw, followed, onRetry }: Props): VNode {
  const news = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The button that had the focus is gone.
    news.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const { terms } = (followed[0] as Followed).seat;
  const { id } = terms;
  const roster = savedRoster(id).get();
  const pending = followed.filter(({ progress }) => isUnderWay(progress));
  const [result] = followed.flatMap(({ progress }) =>
    progress.step === "done" ? progress.result : [],
  );
  const isDoubted = followed.some(({ progress }) => progress.step === "falseRoster");
  const [voided] = followed.flatMap(({ progress }) => (progress.step === "void" ? progress : []));
  const linked = followed.filter(({ progress }) =>
    ["waiting", "sealing", "held", "done"].includes(progress.step),
  );
  return (
    <>
      <div class="stack news" ref={news} tabIndex={-1} aria-live="polite">
        {isDoubted && <Notice tone="alarm">{words().falseRoster}</Notice>}
        {roster?.cameLate && <Notice tone="alarm">{words().cameLate}</Notice>}
        {followed.map((one) => (
          <Ending
            key={one.seat.commitment}
            {...one}
            isOnly={followed.length === 1}
            onRetry={onRetry}
          />
        ))}
        {pending.length > 0 && <Pending pending={pending} />}
        {voided && <Notice tone="caution">{voidText(draw, voided.sealing)}</Notice>}
        {result && (
          <AssuranceNotice
            of={
              result.sealing
                ? assuranceOf(terms, result.sealing)
                : openingAssurance(result.unopened_count, result.seat_count)
            }
          />
        )}
        {result && <p class="hint centred">{words().reported}</p>}
      </div>
      {(result || isDoubted) && (
        // Leaving this page would lose seats that could not be stored.
        <a
          class="button"
          href={pageOfDraw("verify", id)}
          target={savedSeats(id).isFragile() ? "_blank" : undefined}
        >
          {words().verify}
        </a>
      )}
      {roster && (
        <div class="centred">
          <Fingerprint roster={roster.hash} />
          <p class="hint">
            {isSealed(terms) &&
              roster.beforeResult &&
              roster.savedAt &&
              words().witnessed(exactTime(roster.savedAt))}{" "}
            {isSealed(terms) ? words().compareSealed : words().compare}
          </p>
        </div>
      )}
      {isSealed(terms) &&
        linked.map(({ seat }) => (
          <SeatLink
            key={seat.commitment}
            seat={seat}
            isOnly={followed.length === 1}
            isDue={!result}
          />
        ))}
    </>
  );
}

type EndingProps = Followed & Pick<Props, "onRetry"> & { isOnly: boolean };

/** How one seat ended, if it has. */
function Ending({ seat, progress, isOnly, onRetry }: EndingProps): VNode | null {
  const alarm = (text: string): VNode => (
    <Notice tone="alarm">
      {!isOnly && <bdi class="player">{seat.name}</bdi>}
      {text}
    </Notice>
  );
  switch (progress.step) {
    case "failed":
      return (
        <>
          {alarm(
            isRefusal(progress.error, "not_in_round") ? words().barred : errorText(progress.error),
          )}
          {onRetry && !isRefusal(progress.error, "not_in_round") && (
            <button type="button" onClick={() => onRetry(seat)}>
              {words().retry}
            </button>
          )}
        </>
      );
    case "void":
      return progress.uncounted ? alarm(words().uncounted) : null;
    case "done":
      return (
        <>
          {progress.uncounted && alarm(words().uncounted)}
          <Result seat={seat} result={progress.result} />
          {!progress.result.opened && !progress.uncounted && (
            <Notice tone="caution">{words().asleep}</Notice>
          )}
          {modeOf(seat.terms) === "classic" && <AskHindsight seat={seat} />}
        </>
      );
    default:
      return null;
  }
}

function AskHindsight({ seat }: { seat: SavedSeat }): VNode {
  const [shown, setShown] = useState<ComponentChildren>();
  const asking = useAction();
  // Its code is fetched only on request, and last: unlike that, the transcript waits out a blip.
  const ask = async (): Promise<void> => {
    const transcript = await getTranscript(seat.terms.id);
    setShown(await (await import("./Hindsight")).hindsight(seat, transcript));
  };
  return shown ? (
    <div>{shown}</div>
  ) : (
    <>
      <button type="button" disabled={asking.isBusy} onClick={() => asking.run(ask)}>
        {words().hindsight}
      </button>
      <Alarm error={asking.error} />
    </>
  );
}
