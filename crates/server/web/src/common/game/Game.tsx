/** The result of a game, alike in a room, in a hall and on one phone. */

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Decides } from "../api/wire";
import { translated } from "../ui/language";
import { nameList } from "./name-list";
import { type Place, placesOf, type Throw } from "./outcome";
import { ThrowResult } from "./ThrowResult";
import { Verdict } from "./Verdict";

const words = translated({
  en: {
    order: "The order",
    step: (at: number, count: number) => `Throw ${at} of ${count}`,
    earlier: "The throw before",
    later: "The throw after",
  },
  ja: {
    order: "決まった順番",
    step: (at: number, count: number) => `${count}回中 ${at}回目の手`,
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
  const at = Math.max(0, throws.length - 1 - back);
  return (
    <div class="game">
      <Verdict {...{ places, decides, isReplayDue, own }} />
      {notice}
      {decides === "order" && throws.length > 1 && <Order places={places} />}
      {throws.length > 1 && (
        <div class="stepper">
          <button
            type="button"
            aria-label={words().earlier}
            disabled={at === 0}
            onClick={() => setBack(back + 1)}
          >
            ‹
          </button>
          <span role="status">{words().step(at + 1, throws.length)}</span>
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
      <ThrowResult key={at} thrown={throws[at] as Throw} own={own}>
        {children}
      </ThrowResult>
    </div>
  );
}

/** No one throw shows the order that replays have made. */
function Order({ places }: { places: Place[] }): VNode {
  let ahead = 0;
  return (
    <section class="card order">
      <h2>{words().order}</h2>
      <ol>
        {places.map(({ players }) => {
          ahead += players.length;
          const names = players.map(({ name }) => name);
          return (
            <li key={ahead}>
              <b>{ahead - players.length + 1}</b> {nameList(names, names.length)}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
