import type { VNode } from "preact";
import type { SeatProof, SeatResult } from "../api/wire";
import type { SavedSeat } from "../device/storage";
import { counted, grouped, placeName, signed, translated } from "../ui/language";
import { Fan } from "../ui/page";
import { arcName } from "../wheel/names";

const words = translated({
  en: {
    among: (seats: number) => `of ${counted(seats, "player")}`,
    shared: (others: number) => `, shared with ${counted(others, "other")}`,
    prize: "You win",
    noPrize: "No prize this time",
    lots: "Within a shared place, prizes go by lot.",
    thrown: "Thrown",
    turned: "After the spin",
    score: "Score",
  },
  ja: {
    among: (seats: number) => `参加者 ${grouped(seats)}人`,
    shared: (others: number) => `（ほか${grouped(others)}人と同順位）`,
    prize: "当選",
    noPrize: "今回は景品なし",
    lots: "同順位の間では、景品はくじで決まります。",
    thrown: "出した手",
    turned: "スピン後",
    score: "得点",
  },
});

export function Result({
  seat,
  result,
}: {
  seat: SavedSeat;
  result: SeatProof & SeatResult;
}): VNode {
  const { place, prize, hand, score } = result;
  const hands = BigInt(seat.terms.hands);
  const won = prize !== null || (place === 1 && seat.terms.prizes.length === 0);
  const facts: [string, string | null][] = [
    [words().thrown, result.opened ? arcName(hands, BigInt(seat.opening.hand)) : null],
    [words().turned, seat.terms.mode === "spin" && hand ? arcName(hands, BigInt(hand)) : null],
    [words().score, score && signed(score)],
  ];
  return (
    <section class={won ? "result won" : "result"}>
      <bdi class="player">{seat.name}</bdi>
      <h2>
        {won && <Fan />}
        {placeName(place)}
      </h2>
      <p>
        {words().among(result.seat_count)}
        {result.shared_with > 0 && words().shared(result.shared_with)}
      </p>
      {prize !== null && (
        <p class="award">
          <small>{words().prize}</small> <bdi>{prize}</bdi>
        </p>
      )}
      {prize === null && seat.terms.prizes.length > 0 && <p>{words().noPrize}</p>}
      {result.shared_with > 0 && seat.terms.prizes.length > 0 && <p>{words().lots}</p>}
      <dl>
        {facts.map(
          ([term, value]) =>
            value && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
