/** Everything that a phone shows after its throw. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageOfDraw } from "../device/address";
import { type SavedSeat, savedRoster, savedSeats } from "../device/storage";
import { SeatNumber } from "../result/SeatName";
import { Fingerprint, Unopened } from "../result/Trust";
import { translated } from "../ui/language";
import { Alarm, Notice } from "../ui/page";
import { errorText, refusalText } from "../ui/problems";
import { useLoaded } from "../ui/use-loaded";
import { useWakeLock } from "../ui/use-wake-lock";
import { Ring } from "../wheel/Ring";
import { HandCaption } from "../wheel/Wheel";
import { isUnderWay } from "./follow";
import { Result } from "./Result";
import type { Followed } from "./use-round";

const words = translated({
  en: {
    joining: "Sending your throw…",
    waiting: "You are in!",
    opening: "Waiting for the others…",
    stay: "Keep this page open and the screen on until the result.",
    namesake: "Another name looks like this one, so screens show it with its number.",
    retry: "Throw again",
    hindsight: "Which hands would have won?",
    compare: "In this round, the big screen should show the same fingerprint.",
    fragile: "This browser cannot save your seat. Do not reload or close this page.",
    uncounted:
      "This phone sent its hand, but it was NOT counted. It came too late, or the server dropped it. Tell the host.",
    asleep: "This phone was asleep or offline at the lock, so it did not open its hand.",
    falseRoster:
      "Do not trust this draw. The server showed a roster without your seat, or different from the one that this phone saved. Tell the host.",
    reported: "That is the server's word. Verifying recomputes it on this phone.",
    verify: "Verify and see the ranking",
  },
  ja: {
    joining: "手を送信しています…",
    waiting: "受付完了！",
    opening: "全員の開封を待っています…",
    stay: "結果が出るまで、画面をつけたままこのページでお待ちください。",
    namesake: "よく似た名前の人がいるため、画面では番号つきで表示されます。",
    retry: "手を出し直す",
    hindsight: "どの手なら勝てた？",
    compare: "この回の会場の画面に、同じ照合コードが出ているか確かめてください。",
    fragile: "このブラウザには参加情報を保存できません。再読み込みしたり閉じたりしないでください。",
    uncounted:
      "この端末は手を送信しましたが、集計されていません。間に合わなかったか、サーバーが捨てた可能性があります。主催者に知らせてください。",
    asleep:
      "締め切りのときにスリープ中かオフラインだったため、この端末の手は開封されませんでした。",
    falseRoster:
      "この抽選は信用できません。サーバーが示した名簿にあなたがいないか、この端末に保存した名簿と異なります。主催者に知らせてください。",
    reported: "以上はサーバーの報告です。検証すると、この端末で計算し直します。",
    verify: "検証して番付を見る",
  },
});

interface Props {
  /** At least one. */
  followed: Followed[];
  /** Gives up a seat that failed, while there is time to take another. */
  onRetry: ((seat: SavedSeat) => void) | undefined;
}

export function Seated({ followed, onRetry }: Props): VNode {
  const news = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The button that had the focus is gone.
    news.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const { id } = (followed[0] as Followed).seat.terms;
  const roster = savedRoster(id).get()?.hash;
  const sealed = followed.filter(({ progress }) => isUnderWay(progress));
  const [result] = followed.flatMap(({ progress }) =>
    progress.step === "done" ? progress.result : [],
  );
  const isDoubted = followed.some(({ progress }) => progress.step === "falseRoster");
  const isVoid = followed.some(({ progress }) => progress.step === "void");
  return (
    <>
      <div class="stack news" ref={news} tabIndex={-1} aria-live="polite">
        {isDoubted && <Notice tone="alarm">{words().falseRoster}</Notice>}
        {followed.map((one) => (
          <Ending
            key={one.seat.commitment}
            {...one}
            isOnly={followed.length === 1}
            onRetry={onRetry}
          />
        ))}
        {sealed.length > 0 && <Sealed sealed={sealed} />}
        {isVoid && <Notice tone="caution">{refusalText("void")}</Notice>}
        {result && <Unopened unopened={result.unopened_count} seats={result.seat_count} />}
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
          <Fingerprint roster={roster} />
          <p class="hint">{words().compare}</p>
        </div>
      )}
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
          {alarm(errorText(progress.error))}
          {onRetry && (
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
          {seat.terms.mode === "classic" && <AskHindsight seat={seat} />}
        </>
      );
    default:
      return null;
  }
}

function AskHindsight({ seat }: { seat: SavedSeat }): VNode {
  const [asked, setAsked] = useState(false);
  // Its code, like the transcript that it reads, is fetched only on request.
  const { value: code, error } = useLoaded(asked, async () => asked && import("./Hindsight"));
  if (error) return <Alarm error={error} />;
  if (code) return <code.Hindsight seat={seat} />;
  return (
    <button type="button" disabled={asked} onClick={() => setAsked(true)}>
      {words().hindsight}
    </button>
  );
}

function Sealed({ sealed }: { sealed: Followed[] }): VNode {
  useWakeLock();
  const { terms, opening } = (sealed[0] as Followed).seat;
  const [hands, hand] = [BigInt(terms.hands), BigInt(opening.hand)];
  const isAt = (step: string): boolean => sealed.some(({ progress }) => progress.step === step);
  const step = (["joining", "opening"] as const).find(isAt) ?? "waiting";
  const numbers = sealed.map(({ progress }) =>
    progress.step === "waiting" ? progress.namesake : null,
  );
  return (
    <>
      <div class="centred">
        <h2 class="step">{words()[step]}</h2>
        {sealed.map(({ seat }, index) => {
          const number = numbers[index] ?? null;
          return (
            <p class="player" key={seat.commitment}>
              <bdi>{seat.name}</bdi>
              {number !== null && <SeatNumber seat={number} />}
            </p>
          );
        })}
        {numbers.some((number) => number !== null) && <p class="hint">{words().namesake}</p>}
      </div>
      {/* On a shared device, each hand is its owner's secret. */}
      {sealed.length === 1 && (
        <Ring hands={hands} pointing={hand}>
          <HandCaption hands={hands} hand={hand} />
        </Ring>
      )}
      <p class="centred">{words().stay}</p>
      {savedSeats(terms.id).isFragile() && <Notice tone="caution">{words().fragile}</Notice>}
    </>
  );
}
