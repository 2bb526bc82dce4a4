/** The result of a game, alike in a room, in a hall and on one phone. */

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Decides } from "../api/wire";
import { placeName, translated } from "../ui/language";
import { nameList } from "./name-list";
import { aheadOf, type Place, placesOf, type Throw } from "./outcome";
import { ThrowResult } from "./ThrowResult";
import { Verdict } from "./Verdict";

const words = translated({
  en: {
    order: "The order",
    soFar: "The order so far",
    step: (at: number, count: number) => `Throw ${at} of ${count}`,
    among: (first: string, last: string) => `For ${first} to ${last} place`,
    earlier: "The throw before",
    later: "The throw after",
  },
  ja: {
    order: "決まった順番",
    soFar: "ここまでの順番",
    step: (at: number, count: number) => `${at}回目（全${count}回）`,
    among: (first: string, last: string) => `${first}〜${last}の決定戦`,
    earlier: "前の回の手",
    later: "後の回の手",
  },
});

interface Props {
  /** At least one. Each after the first replays a tie. */
  throws: Throw[];
  decides: Decides;
  isReplayDue: boolean;
  /** Those who play on this device. */
  own: number[];
  /** What goes right under the verdict, and what goes under the wheel. */
  notice?: ComponentChildren;
  children?: ComponentChildren;
}

export function Game({ throws, decides, isReplayDue, own, notice, children }: Props): VNode {
  const places = useMemo(() => placesOf(throws) ?? [], [throws]);
  const [back, setBack] = useState(0);
  // The last one left in a tie throws alone, and there is nothing to see in that.
  const shown = throws.filter(({ entrants }, index) => index === 0 || entrants.length > 1);
  const at = Math.max(0, shown.length - 1 - back);
  const thrown = shown[at] as Throw;
  const ahead = useMemo(() => {
    const before = placesOf(throws.slice(0, throws.indexOf(thrown))) ?? [];
    const tie = before.find(({ players }) =>
      players.some(({ id }) => id === thrown.entrants[0]?.id),
    );
    return tie ? aheadOf(before, tie) : 0;
  }, [thrown]);
  const count = thrown.entrants.length;
  return (
    <div class="game">
      <Verdict {...{ places, decides, isReplayDue, own }} />
      {notice}
      {decides === "order" && throws.length > 1 && <Order places={places} isFinal={!isReplayDue} />}
      {shown.length > 1 && (
        <div class="stepper">
          <button
            type="button"
            aria-label={words().earlier}
            disabled={at === 0}
            onClick={() => setBack(back + 1)}
          >
            ‹
          </button>
          <p role="status">
            {words().step(at + 1, shown.length)}
            {count < (throws[0]?.entrants.length ?? 0) && (
              <small>{words().among(placeName(ahead + 1), placeName(ahead + count))}</small>
            )}
          </p>
          <button
            type="button"
            aria-label={words().later}
            disabled={back === 0}
            onClick={() => setBack(back - 1)}
          >
            ›
          </button>
        </div>
      )}
      <ThrowResult key={at} thrown={thrown} ahead={ahead} own={own}>
        {children}
      </ThrowResult>
    </div>
  );
}

/** No one throw shows the order that replays have made. */
function Order({ places, isFinal }: { places: Place[]; isFinal: boolean }): VNode {
  return (
    <section class="card order">
      <h2>{isFinal ? words().order : words().soFar}</h2>
      <ol>
        {places.map((place) => {
          const [number, names] = [
            aheadOf(places, place) + 1,
            place.players.map(({ name }) => name),
          ];
          return (
            <li key={number}>
              <b>{number}</b> {nameList(names, names.length)}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
