import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { DrawView } from "../api/wire";
import { drawInAddress, inFragment, keepSecret, pageOfDraw } from "../device/address";
import { loadRound, roundInstead } from "../device/series";
import { playedRounds, type SavedSeat, savedPlayers, savedSeats } from "../device/storage";
import { roundName, translated } from "../ui/language";
import { Alarm, Notice, showPage, Title } from "../ui/page";
import { roundTitle } from "../ui/rounds";
import { useLoaded } from "../ui/use-loaded";
import { isUnderWay } from "./follow";
import { readCode } from "./InvitationForm";
import { Joining } from "./Joining";
import { Seated } from "./Seated";
import { forgetSeat, useStorage, withoutSeats, withPlayer } from "./seats";
import { useRound } from "./use-round";
import { Watching } from "./Watching";
import "./play.css";

const words = translated({
  en: {
    next: "Go to the next round",
    earlier: "Your other results:",
    missed: "The draw was locked before the last person on this device threw.",
    unseated: "Not in this round:",
  },
  ja: {
    next: "次の回へ進む",
    earlier: "ほかの回の結果：",
    missed: "追加の人が手を出す前に、受付が締め切られました。",
    unseated: "この回に参加していない人：",
  },
});

async function load(id: string): Promise<DrawView> {
  const draw = await loadRound(id);
  const pass = readCode(inFragment("invitation") ?? "");
  if (pass) keepSecret(withPlayer(draw.series, { name: "", pass }), savedPlayers(draw.series));
  return draw;
}

function Play({ first }: { first: string }): VNode {
  const [id, setId] = useState(first);
  const { value: draw, error } = useLoaded(id, () => load(id));
  // Without loading the page again, which would lose all where storage is blocked.
  const move = (to: string): void => {
    history.replaceState(null, "", pageOfDraw("play", to) + location.hash);
    setId(to);
  };
  return (
    <main class="sheet stack phone">
      {Boolean(error) && <Lost id={id} error={error} onMove={move} />}
      {draw && <Round key={draw.id} draw={draw} onMove={move} />}
    </main>
  );
}

/** Goes back into the series if only this round was deleted. */
function Lost({
  id,
  error,
  onMove,
}: {
  id: string;
  error: unknown;
  onMove(id: string): void;
}): VNode {
  useEffect(() => {
    roundInstead(id, error).then((instead) => instead && onMove(instead));
  }, [id]);
  return <Alarm error={error} />;
}

function Round({ draw, onMove }: { draw: DrawView; onMove(id: string): void }): VNode {
  const refresh = useStorage();
  const [adding, setAdding] = useState(false);
  const seats = savedSeats(draw.id).get() ?? [];
  const { followed, phase, next, error } = useRound(draw, seats);
  const isWatching = followed.every(({ progress }) => progress.step === "failed");
  const played = playedRounds(draw.series);
  // A round played again after its deletion has the same number, and takes its place.
  const others = (played.get() ?? []).filter(
    ({ round }) => round !== draw.round && (next || round < draw.round),
  );
  useEffect(() => {
    // A result stays up until its owner moves on, since they may need it to claim a prize.
    if (isWatching && next) onMove(next);
    if (!isWatching && phase === "done") {
      played.set([...others, { id: draw.id, round: draw.round }].sort((a, b) => a.round - b.round));
    }
  }, [isWatching, next, phase]);
  if (error) return <Lost id={draw.id} error={error} onMove={onMove} />;

  const title = seats[0]?.terms.title ?? draw.title;
  const retry = (seat: SavedSeat): void => {
    forgetSeat(seat);
    refresh();
  };
  const seated = seats.length > 0 && (
    <Seated followed={followed} onRetry={phase === "open" ? retry : undefined} />
  );
  return (
    <>
      <Title text={roundTitle(title, draw.round)} />
      <div class="next-round" aria-live="assertive">
        {next && (
          <button type="button" class="primary" onClick={() => onMove(next)}>
            {words().next}
          </button>
        )}
      </div>
      {phase !== "open" && !isWatching && (
        <LeftOut series={draw.series} seats={seats} adding={adding} />
      )}
      {phase === "open" ? (
        <Joining draw={draw} seats={seats} adding={adding} setAdding={setAdding} onChange={refresh}>
          {seated}
        </Joining>
      ) : (
        seated
      )}
      {phase !== "open" && isWatching && <Watching draw={draw} phase={phase} />}
      {/* Looking away from a seat that is under way could miss the lock. */}
      {!followed.some(({ progress }) => isUnderWay(progress)) && others.length > 0 && (
        <nav class="row other-rounds">
          <span class="hint">{words().earlier}</span>
          {others.map(({ id, round }) => (
            <button key={id} type="button" onClick={() => onMove(id)}>
              {roundName(round)}
            </button>
          ))}
        </nav>
      )}
    </>
  );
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

const id = drawInAddress();
if (id) showPage(() => <Play first={id} />);
else location.replace("./");
