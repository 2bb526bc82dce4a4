/** One round on a phone, from joining it to being led to the next. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isRefusal } from "../../shared/api/request";
import type { DrawView } from "../../shared/api/wire";
import { lastName, type SavedSeat, savedPlayers, savedSeats } from "../../shared/device/storage";
import { isSealed } from "../../shared/protocol/terms";
import { translated } from "../../shared/ui/language";
import { Notice, Title } from "../../shared/ui/page";
import { isListOnly, roundTitle } from "../../shared/ui/rounds";
import { useRefreshed } from "../../shared/ui/use-loaded";
import { isUnderWay } from "./follow";
import { InvitationForm } from "./InvitationForm";
import { Joining } from "./Joining";
import { OtherRounds } from "./OtherRounds";
import { useRecoveredSeats } from "./own-seats";
import { Seated } from "./Seated";
import { forgetName, forgetSeat, useStorage, withoutSeats } from "./seats";
import { type Followed, useRound } from "./use-round";
import { Watching } from "./Watching";
import { locate } from "./whereabouts";

const words = translated({
  en: {
    next: "Go to the next round",
    leftOut: "Another round has begun, for other players. Your result stands.",
    missed: "The draw was locked before the last person on this device threw.",
    unseated: "Not in this round:",
    deadCode: "This card's code was replaced, or is not for this draw. Ask the host for a new one.",
    corrected:
      "The host corrected the title or the prizes before your throw arrived. Look at them, and throw again.",
  },
  ja: {
    next: "次の回へ進む",
    leftOut: "ほかの人を対象に、次の回が始まっています。あなたの結果はそのままです。",
    missed: "追加の人が手を出す前に、受付が締め切られました。",
    unseated: "この回に参加していない人：",
    deadCode:
      "この招待状は、再発行されたか別の抽選のもので、使えません。主催者に知らせてください。",
    corrected:
      "手が届く前に、主催者がタイトルか景品を訂正しました。内容を確かめて、もう一度手を出してください。",
  },
});

interface Props {
  draw: DrawView;
  /** Its owner asked to see this round, so the page stays on it. */
  isChosen: boolean;
  /** The page was opened with a code that is no good. */
  isCodeDead: boolean;
  onMove(id: string, arrival: "led" | "chosen"): void;
  onLost(error: unknown): void;
}

export function Round({ draw, isChosen, isCodeDead, onMove, onLost }: Props): VNode {
  const refresh = useStorage();
  const [adding, setAdding] = useState(false);
  const [wasCorrected, setWasCorrected] = useState(false);
  const seats = savedSeats(draw.id).get() ?? [];
  const playerCount = savedPlayers(draw.series).get()?.length ?? 0;
  const [firstPlayerCount] = useState(playerCount);
  const { followed, phase, news, sealing, error } = useRound(draw, seats);
  useRecoveredSeats(draw, phase, refresh);
  useEffect(() => void (error && onLost(error)), [error]);

  const outdated = followed.filter((one) => hasFailed(one, "terms_changed"));
  useEffect(() => {
    for (const { seat } of outdated) forgetSeat(seat);
    if (outdated.length > 0) setWasCorrected(true);
    if (outdated.length > 0 || (news && news.terms !== draw.terms)) onMove(draw.id, "led");
  }, [outdated.length, news?.terms]);

  const hasOthers = draw.round > 1 || Boolean(news?.next);
  const { value: where } = useRefreshed(`${news?.revision} ${hasOthers}`, async () =>
    hasOthers ? locate(draw.series) : undefined,
  );
  const isBusy = followed.some(({ progress }) => isUnderWay(progress));
  const isWatching = followed.every(({ progress }) => progress.step === "failed");
  const next = !isBusy && news?.next && where && where.round !== draw.id ? where.round : undefined;
  const elsewhere = (where?.seats ?? []).filter(({ round }) => round.id !== draw.id);
  // A result stays up until its owner moves on, or is given a seat in a later round.
  const follows = isWatching || elsewhere.some(({ round }) => round.number > draw.round);
  useEffect(() => void (next && follows && !isChosen && onMove(next, "led")), [next, follows]);

  const retry = (seat: SavedSeat): void => {
    // A name that the host removed is not offered again.
    if (
      !draw.by_invitation &&
      followed.some((one) => one.seat === seat && hasFailed(one, "seat_removed"))
    ) {
      forgetName(draw.series, seat.pass);
      lastName.set("");
    }
    forgetSeat(seat);
    refresh();
  };
  const seated = seats.length > 0 && (
    <Seated followed={followed} onRetry={phase === "open" ? retry : undefined} />
  );
  const canLookAway = !isBusy || isSealed(draw);
  const others = (
    <OtherRounds
      seats={elsewhere}
      onMove={canLookAway ? (id) => onMove(id, "chosen") : undefined}
    />
  );
  return (
    <>
      <Title text={roundTitle(seats[0]?.terms.title ?? draw.title, draw.round)} />
      <div class="next-round" aria-live="assertive">
        {next && !where?.isLeftOut && (
          <button type="button" class="primary" onClick={() => onMove(next, "led")}>
            {words().next}
          </button>
        )}
      </div>
      {isCodeDead && playerCount === firstPlayerCount && (
        <Notice tone="caution">{words().deadCode}</Notice>
      )}
      {wasCorrected && seats.length === 0 && <Notice tone="caution">{words().corrected}</Notice>}
      {isWatching && others}
      {phase !== "open" && !isWatching && (
        <LeftOut series={draw.series} seats={seats} adding={adding} />
      )}
      {phase === "open" ? (
        <Joining
          draw={draw}
          edition={news?.revision}
          seats={seats}
          adding={adding}
          setAdding={setAdding}
          onChange={refresh}
        >
          {seated}
        </Joining>
      ) : (
        seated
      )}
      {phase !== "open" && isWatching && (
        <Watching draw={draw} phase={phase} sealing={sealing} isHeld={(news ?? draw).held} />
      )}
      {phase !== "open" &&
        seats.length === 0 &&
        isSealed(draw) &&
        draw.by_invitation &&
        !isListOnly(draw) &&
        elsewhere.length === 0 && <InvitationForm draw={draw} isLate onCode={() => refresh()} />}
      {next && where?.isLeftOut && <p class="hint centred">{words().leftOut}</p>}
      {!isWatching && others}
    </>
  );
}

function hasFailed({ progress }: Followed, code: "terms_changed" | "seat_removed"): boolean {
  return progress.step === "failed" && isRefusal(progress.error, code);
}

/** Those on a shared device who have no seat in a round that is locked. */
function LeftOut(props: { series: string; seats: SavedSeat[]; adding: boolean }): VNode | null {
  const unseated = withoutSeats(savedPlayers(props.series).get() ?? [], props.seats);
  const names = unseated.flatMap(({ name }) => name || []);
  const wasCaught = props.adding || names.length < unseated.length;
  if (!wasCaught && names.length === 0) return null;
  return (
    <Notice tone="caution">
      {wasCaught && <p>{words().missed}</p>}
      {names.length > 0 && (
        <p>
          {words().unseated} <bdi>{names.join(", ")}</bdi>
        </p>
      )}
    </Notice>
  );
}
