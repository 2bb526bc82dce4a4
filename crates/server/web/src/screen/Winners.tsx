import type { VNode } from "preact";
import type { Placing, Seat } from "../protocol/ranking";
import { grouped, placeName, translated } from "../ui/language";
import { Fan } from "../ui/page";

const MOST_NAMES = 20;

const words = translated({
  en: {
    champion: "The fan points to",
    runnerUp: "And next",
    more: (count: string) => `and ${count} more, listed in the ranking`,
  },
  ja: {
    champion: "軍配は",
    runnerUp: "入賞",
    more: (count: string) => `ほか${count}人（番付をご覧ください）`,
  },
});

interface Props {
  seats: Seat[];
  prize: string | undefined;
  winners: Placing[];
}

export function Winners({ seats, prize, winners }: Props): VNode {
  const shown = winners.slice(0, MOST_NAMES).map(({ seat, place }) => ({
    seat,
    place,
    name: seats[seat]?.name ?? "",
  }));
  const isFirst = winners[0]?.place === 1;
  const isShort = shown.every(({ name }) => name.length <= 14);
  const size = shown.length === 1 && isShort ? "sole" : shown.length <= 6 ? "few" : "many";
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
      {winners.length > shown.length && (
        <p>{words().more(grouped(winners.length - shown.length))}</p>
      )}
    </div>
  );
}
