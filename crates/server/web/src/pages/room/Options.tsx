/** What is seldom needed: the settings, sending someone out, and leaving. */

import type { VNode } from "preact";
import type { Decides, RoomAct } from "../../common/api/wire";
import { nameList } from "../../common/game/name-list";
import { StakesChoice, stakesText } from "../../common/game/Stakes";
import { translated } from "../../common/ui/language";
import { Alarm } from "../../common/ui/page";
import { useAction } from "../../common/ui/use-action";
import type { Room } from "./use-room";

const words = translated({
  en: {
    change: "Change",
    rethrow: "If you change the hands, those who have thrown throw again.",
    people: "Take someone out",
    remove: (name: string) => `Take ${name} out`,
    back: "They can join again.",
    leave: "Leave the room",
  },
  ja: {
    change: "変更",
    rethrow: "手の種類を変えると、もう出した人も出し直しになります。",
    people: "帰った人を外す",
    remove: (name: string) => `${name}を外す`,
    back: "外された人は、また参加できます。",
    leave: "部屋から抜ける",
  },
});

/** For the starter, while a round is open. */
export function Settings({ room: { view, act } }: { room: Room }): VNode {
  const { round } = view;
  const stakes = { decides: round.decides as Decides, hands: BigInt(round.hands) };
  const changing = useAction();
  return (
    <details class="fold settings">
      <summary>
        {stakesText(stakes)} <u>{words().change}</u>
      </summary>
      <div class="card">
        <StakesChoice
          {...stakes}
          isReplay={round.players === "tied"}
          onChange={({ decides, hands }) =>
            changing.run(() =>
              act({ act: "change", settings: { decides, hands: hands?.toString() } }),
            )
          }
        />
        {round.seat_count > 0 && <p class="hint">{words().rethrow}</p>}
        <Alarm error={changing.error} />
      </div>
    </details>
  );
}

export function Leaving({ room: { people, me, isStarter, act } }: { room: Room }): VNode {
  const leaving = useAction();
  const send = (what: RoomAct): void => leaving.run(() => act(what));
  const others = people.filter(({ is_in, number }) => is_in && number !== me?.number);
  return (
    <>
      {isStarter && others.length > 0 && (
        <details class="fold">
          <summary>{words().people}</summary>
          <div class="row">
            {others.map(({ number, name }) => (
              <button
                key={number}
                type="button"
                onClick={() => send({ act: "leave", person: number })}
              >
                {words().remove(nameList([name]))}
              </button>
            ))}
          </div>
          <p class="hint">{words().back}</p>
        </details>
      )}
      {me?.is_in && (
        <button
          type="button"
          class="quiet leave"
          onClick={() => send({ act: "leave", person: me.number })}
        >
          {words().leave}
        </button>
      )}
      <Alarm error={leaving.error} />
    </>
  );
}
