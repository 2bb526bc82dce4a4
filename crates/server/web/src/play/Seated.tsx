/** Everything that a phone shows after its throw. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageOfDraw } from "../device/address";
import { type SavedSeat, savedRoster, savedSeat } from "../device/storage";
import { Fingerprint, Unopened } from "../result/Trust";
import { translated } from "../ui/language";
import { Notice, Title } from "../ui/page";
import { errorText, refusalText } from "../ui/problems";
import { useWakeLock } from "../ui/use-wake-lock";
import { Ring } from "../wheel/Ring";
import { HandCaption } from "../wheel/Wheel";
import { follow, type Progress } from "./follow";
import { Result } from "./Result";

const words = translated({
  en: {
    joining: "Sending your throw…",
    waiting: "You are in!",
    opening: "Waiting for the others…",
    stay: "Keep this page open and the screen on until the result.",
    compare: "The big screen should show the same fingerprint.",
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
    compare: "会場の画面に同じ照合コードが出ているか確かめてください。",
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

export function Seated({ seat }: { seat: SavedSeat }): VNode {
  const [progress, setProgress] = useState<Progress>({ step: "joining" });
  const news = useRef<HTMLDivElement>(null);
  useEffect(() => {
    follow(seat, setProgress).then(setProgress);
    // The button that had the focus is gone.
    news.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [seat]);
  const { id, title } = seat.terms;
  const roster = savedRoster(id).get()?.hash;
  return (
    <>
      <Title text={title} />
      <div class="stack news" ref={news} tabIndex={-1} aria-live="polite">
        <Step seat={seat} progress={progress} />
      </div>
      {["done", "falseRoster", "failed"].includes(progress.step) && (
        <a class="button" href={pageOfDraw("verify", id)}>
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

function Step({ seat, progress }: { seat: SavedSeat; progress: Progress }): VNode {
  const uncounted = <Notice tone="alarm">{words().uncounted}</Notice>;
  switch (progress.step) {
    case "failed":
      return <Notice tone="alarm">{errorText(progress.error)}</Notice>;
    case "falseRoster":
      return <Notice tone="alarm">{words().falseRoster}</Notice>;
    case "void":
      return (
        <>
          {progress.uncounted && uncounted}
          <Notice tone="caution">{refusalText("void")}</Notice>
        </>
      );
    case "done": {
      const { result } = progress;
      return (
        <>
          {progress.uncounted && uncounted}
          <Result seat={seat} result={result} />
          {!result.opened && !progress.uncounted && (
            <Notice tone="caution">{words().asleep}</Notice>
          )}
          <Unopened unopened={result.unopened_count} seats={result.seat_count} />
          <p class="hint centred">{words().reported}</p>
        </>
      );
    }
    default:
      return <Sealed seat={seat} heading={words()[progress.step]} />;
  }
}

function Sealed({ seat, heading }: { seat: SavedSeat; heading: string }): VNode {
  useWakeLock();
  const hands = BigInt(seat.terms.hands);
  const hand = BigInt(seat.opening.hand);
  return (
    <>
      <div class="centred">
        <h2 class="step">{heading}</h2>
        <bdi class="player">{seat.name}</bdi>
      </div>
      <Ring hands={hands} pointing={hand}>
        <HandCaption hands={hands} hand={hand} />
      </Ring>
      <p class="centred">{words().stay}</p>
      {savedSeat(seat.terms.id).isFragile() && <Notice tone="caution">{words().fragile}</Notice>}
    </>
  );
}
