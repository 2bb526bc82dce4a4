/** While the draw is open: the names arriving, and the lock. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ListedSeat } from "../api/wire";
import { lockWords } from "../hosting/lock";
import { SeatName } from "../result/SeatName";
import { grouped, translated } from "../ui/language";
import { PrizeList } from "../ui/PrizeList";
import { Alarm, Fan } from "../ui/page";
import { playersText } from "../ui/rounds";
import { DeskLink, type Staged } from "./staged";

/** Up to this many names are shown large. */
const FEW = 14;
const MOST_PRIZES = 6;

const words = translated({
  en: {
    empty: "Waiting for the first throw…",
    players: (count: number): string => (count === 1 ? "player" : "players"),
  },
  ja: {
    empty: "最初の参加者を待っています…",
    players: () => "人が参加",
  },
});

export function Gathering({ host, draw, view, isRush, onManage }: Staged): VNode {
  const [asking, setAsking] = useState(false);
  const [error, setError] = useState<unknown>();
  const count = view.seat_count;
  return (
    <>
      <PrizeList prizes={draw.prizes} most={MOST_PRIZES} />
      {playersText(draw) && <p class="players">{playersText(draw)}</p>}
      {count === 0 ? (
        <div class="scene">
          <Fan />
          <p>{words().empty}</p>
        </div>
      ) : (
        <ul class={count <= FEW ? "arrivals few" : "arrivals"}>
          {view.arrivals.map((seat) => (
            <NameTag key={seat.commitment} seat={seat} isRush={isRush} onManage={onManage} />
          ))}
        </ul>
      )}
      <Alarm error={error} />
      <div class="controls">
        {asking ? (
          <p class="question">{lockWords().sure(count)}</p>
        ) : (
          <p class="tally">
            <strong>{grouped(count)}</strong> {words().players(count)}
          </p>
        )}
        {!asking && <DeskLink draw={draw} />}
        {/* In the lock button's place, a double click would find "Not yet", and not the lock. */}
        {asking && (
          <button type="button" class="primary" onClick={() => host.lock().catch(setError)}>
            {lockWords().yes}
          </button>
        )}
        <button
          key="toggle"
          type="button"
          class={asking ? "wide" : "wide primary"}
          disabled={count === 0}
          onClick={() => setAsking(!asking)}
        >
          {asking ? lockWords().no : lockWords().lock}
        </button>
      </div>
    </>
  );
}

type TagProps = Pick<Staged, "isRush" | "onManage"> & { seat: ListedSeat };

/** A keyboard reaches seats through the desk, rather than through sixty stops here. */
function NameTag({ seat, isRush, onManage }: TagProps): VNode {
  // Stamping dozens at once would make the screen stutter.
  const [isStamped] = useState(!isRush);
  return (
    <li class={isStamped ? "stamped" : undefined}>
      <button type="button" class="plain" tabIndex={-1} onClick={() => onManage(seat)}>
        <SeatName of={seat} />
      </button>
    </li>
  );
}
