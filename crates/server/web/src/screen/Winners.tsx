import type { VNode } from "preact";
import { markWords } from "../result/marks";
import { isPassedDown, type Row } from "../result/rows";
import { SeatName, shownName } from "../result/SeatName";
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

export function Winners({ act, onManage }: { act: Announcement; onManage(row: Row): void }): VNode {
  const { prize, winners, unnamed, byLot, isBest } = act;
  const size = sizeFor(winners.map((row) => shownName(row)));
  return (
    <div class={isBest ? "scene winners champion" : "scene winners"} aria-live="polite">
      <Fan />
      <h2>
        <bdi>{prize ?? (isBest ? words().champion : words().runnerUp)}</bdi>
      </h2>
      <ol class={size}>
        {winners.map((row, index) => (
          <li
            key={row.seat}
            style={{ animationDelay: `${1.2 + (winners.length - 1 - index) / winners.length}s` }}
          >
            <small>
              {placeName(row.place)} {isPassedDown(row) && `· ${markWords().passedDown}`}
            </small>{" "}
            <button type="button" class="plain" onClick={() => onManage(row)}>
              <span>
                <SeatName of={row} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      {unnamed > 0 && <p>{words().more(grouped(unnamed))}</p>}
      {byLot && <p>{words().byLot}</p>}
    </div>
  );
}
