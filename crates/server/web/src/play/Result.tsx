import type { VNode } from "preact";
import type { SeatProof, SeatResult } from "../api/wire";
import type { SavedSeat } from "../device/storage";
import { SeatNumber } from "../result/SeatName";
import { counted, grouped, placeName, signed, translated } from "../ui/language";
import { Fan } from "../ui/page";
import { arcName } from "../wheel/names";

const words = translated({
  en: {
    among: (seats: number) => `of ${counted(seats, "player")}`,
    shared: (others: number) => `, shared with ${counted(others, "other")}`,
    prize: "You win",
    passedDown: "Passed down to you",
    absent: "The host marked you absent. If you are here, tell them.",
    replayed: "The next round settles this tie.",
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
    passedDown: "繰り上げ当選",
    absent: "主催者が不在として記録しました。会場にいる場合は申し出てください。",
    replayed: "同順位の決着は、次の回でつけます。",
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
  const { place, prize, hand, score, won, replayed } = result;
  const hands = BigInt(seat.terms.hands);
  const facts: [string, string | null][] = [
    [words().thrown, result.opened ? arcName(hands, BigInt(seat.opening.hand)) : null],
    [words().turned, seat.terms.mode === "spin" && hand ? arcName(hands, BigInt(hand)) : null],
    [words().score, score && signed(score)],
  ];
  return (
    <section class={won ? "result won" : "result"}>
      <p class="player">
        <bdi>{seat.name}</bdi>
        <SeatNumber seat={result.seat} />
      </p>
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
          <small>{result.passed_down ? words().passedDown : words().prize}</small>{" "}
          <bdi>{prize}</bdi>
        </p>
      )}
      {result.absent && <p>{words().absent}</p>}
      {replayed && <p>{words().replayed}</p>}
      {prize === null && !replayed && seat.terms.prizes.length > 0 && <p>{words().noPrize}</p>}
      {result.shared_with > 0 && !replayed && seat.terms.prizes.length > 0 && <p>{words().lots}</p>}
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
