/** What a game has decided, in a few large words. */

import type { VNode } from "preact";
import type { Decides } from "../api/wire";
import { placeName, translated } from "../ui/language";
import { Fan } from "../ui/page";
import { nameList, politeList } from "./name-list";
import { aheadOf, namedBy, type Place, tiesOf } from "./outcome";

const words = translated({
  en: {
    asks: { winner: "Who wins?", loser: "Who pays?", order: "First to go" },
    winner: (names: string, _count: number) => `${names} wins`,
    loser: (names: string, count: number) => `${names} ${count > 1 ? "lose" : "loses"}`,
    you: { winner: "That is you!", loser: "That is you. Bad luck!", order: "That is you!" },
    top: (names: string) => `First place: ${names}`,
    foot: (names: string) => `Last place: ${names}`,
    aiko: "A tie!",
    aikoFor: (place: string) => `A tie for ${place}!`,
    last: "last place",
    all: "Everyone throws again.",
    some: (names: string) => `${names} throw again.`,
    stands: (names: string) => `${names} share the place.`,
    missed: (names: string) => `Did not throw again, and so went last among the tied: ${names}`,
  },
  ja: {
    asks: { winner: "勝負あり！", loser: "おごり・当番が決定！", order: "1番目は" },
    winner: (names: string, _count: number) => `${names}の勝ち`,
    loser: (names: string, _count: number) => `${names}の負け`,
    you: { winner: "あなたの勝ちです！", loser: "残念、あなたです！", order: "あなたです！" },
    top: (names: string) => `1位：${names}`,
    foot: (names: string) => `最下位：${names}`,
    aiko: "あいこ！",
    aikoFor: (place: string) => `${place}があいこ！`,
    last: "最下位",
    all: "全員でもう一度。",
    some: (names: string) => `${names}でもう一度。`,
    stands: (names: string) => `${names}が同順位です。`,
    missed: (names: string) => `${names}は再戦に出なかったため、不戦敗です。`,
  },
});

interface Props {
  places: Place[];
  decides: Decides;
  /** Whether a tie that matters is to be thrown again. */
  isReplayDue: boolean;
  own: number[];
}

function namesOf(place: Place | undefined): string {
  return nameList(place?.players.map(({ name }) => name) ?? []);
}

export function Verdict({ places, decides, isReplayDue, own }: Props): VNode {
  const [tie] = tiesOf(places, decides);
  if (tie) {
    const place = decides === "loser" ? words().last : placeName(1 + aheadOf(places, tie));
    const again = places.length === 1 ? words().all : words().some(namesOf(tie));
    return (
      <section class="verdict tie" role="status">
        <h2>{places.length === 1 ? words().aiko : words().aikoFor(place)}</h2>
        <p>{isReplayDue ? again : words().stands(namesOf(tie))}</p>
      </section>
    );
  }
  const named = namedBy(places, decides);
  const names = nameList(named.map(({ name }) => name));
  const other =
    decides === "loser"
      ? words().top(namesOf(places[0]))
      : words().foot(namesOf(places[places.length - 1]));
  const missed = places.filter(({ hasMissed }) => hasMissed).flatMap(({ players }) => players);
  return (
    <section class={`verdict ${decides}`} role="status">
      <Fan />
      <p class="asks">{words().asks[decides]}</p>
      <h2>{decides === "order" ? names : words()[decides](names, named.length)}</h2>
      {named.some(({ id }) => own.includes(id)) && <p class="you">{words().you[decides]}</p>}
      {places.length > 1 && <p>{other}</p>}
      {missed.length > 0 && <p>{words().missed(politeList(missed.map(({ name }) => name)))}</p>}
    </section>
  );
}
