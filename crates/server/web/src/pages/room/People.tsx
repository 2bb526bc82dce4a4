/** Who is in the room, and who is ready. */

import type { VNode } from "preact";
import type { RoomPerson } from "../../common/api/wire";
import { translated } from "../../common/ui/language";
import type { Room } from "./use-room";

const words = translated({
  en: {
    nobody: "Nobody is in yet.",
    count: (ready: number, all: number) => `${ready} of ${all} ready`,
    states: { watching: "watching", choosing: "choosing", ready: "ready", opened: "ready" },
  },
  ja: {
    nobody: "まだだれもいません。",
    count: (ready: number, all: number) => `${all}人中 ${ready}人が準備OK`,
    states: { watching: "見学", choosing: "考え中", ready: "準備OK", opened: "準備OK" },
  },
});

export function inState(people: RoomPerson[], ...states: RoomPerson["state"][]): RoomPerson[] {
  return people.filter(({ state }) => states.includes(state));
}

export function People({ room: { people, me } }: { room: Room }): VNode {
  const ready = inState(people, "ready", "opened").length;
  const all = ready + inState(people, "choosing").length;
  return (
    <section class="people">
      <p role="status">{all > 0 ? words().count(ready, all) : words().nobody}</p>
      <ul>
        {people
          .filter(({ is_in }) => is_in)
          .map(({ number, name, state }) => (
            <li key={number} class={number === me?.number ? `${state} own` : state}>
              <bdi>{name}</bdi>
              <span role="img" aria-label={words().states[state]}>
                {{ watching: "", choosing: "…", ready: "✓", opened: "✓" }[state]}
              </span>
            </li>
          ))}
      </ul>
    </section>
  );
}
