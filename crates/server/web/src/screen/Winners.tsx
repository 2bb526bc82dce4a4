import type { VNode } from "preact";
import type { Seat } from "../protocol/ranking";
import { grouped, placeName, translated } from "../ui/language";
import { Fan } from "../ui/page";
import type { Announcement } from "./programme";

const words = translated({
  en: {
    champion: "The fan points to",
    runnerUp: "And next",
    byLot: "Drawn by lot among those who share a place.",
    more: (count: string) => `and ${count} more, listed in the ranking`,
  },
  ja: {
    champion: "軍配は",
    runnerUp: "入賞",
    byLot: "同順位の中から、くじで決まりました。",
    more: (count: string) => `ほか${count}人（番付をご覧ください）`,
  },
});

/** The largest type at which the names fit the screen. */
function sizeFor(names: string[]): string {
  const longest = Math.max(...names.map((name) => name.length));
  if (names.length === 1 && longest <= 14) return "sole";
  if (names.length * longest <= 60) return "few";
  return names.length * longest <= 220 ? "many" : "lengthy";
}

export function Winners({ seats, act }: { seats: Seat[]; act: Announcement }): VNode {
  const { prize, winners, unnamed, byLot } = act;
  const shown = winners.map(({ seat, place }) => ({ seat, place, name: seats[seat]?.name ?? "" }));
  const isFirst = winners[0]?.place === 1;
  const size = sizeFor(shown.map(({ name }) => name));
  return (
    <div class={isFirst ? "scene winners champion" : "scene winners"} aria-live="polite">
      <Fan />
      <h2>
        <bdi>{prize ?? (isFirst ? words().champion : words().runnerUp)}</bdi>
      </h2>
      <ol class={size}>
        {shown.map(({ seat, place, name }, index) => (
          <li
            key={seat}
            style={{ animationDelay: `${1.2 + (shown.length - 1 - index) / shown.length}s` }}
          >
            <small>{placeName(place)}</small> <bdi>{name}</bdi>
          </li>
        ))}
      </ol>
      {unnamed > 0 && <p>{words().more(grouped(unnamed))}</p>}
      {byLot && <p>{words().byLot}</p>}
    </div>
  );
}
