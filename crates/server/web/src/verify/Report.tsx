/** What a transcript that holds does and does not show. */

import type { ComponentChildren, VNode } from "preact";
import { savedRoster, savedSeat } from "../device/storage";
import { commitment, prizeAt, termsHash } from "../protocol/terms";
import type { Transcript } from "../protocol/verify";
import { isOtherDraw, OtherDraw } from "../result/Failure";
import { Ranking } from "../result/Ranking";
import { Fingerprint, Unopened } from "../result/Trust";
import { grouped, placeName, translated } from "../ui/language";
import { modeWords } from "../ui/modes";
import { Notice } from "../ui/page";

const words = translated({
  en: {
    holds: "The transcript holds.",
    meaning: "Every opened hand is the one that was sealed, and the ranking follows from them.",
    same: "Its roster is the one that this device saved, so this is your draw.",
    unsaved:
      "This device saved no roster before the result. It is your draw only if this fingerprint is the one shown at the lock.",
    uncounted: "This device sent its hand, but the transcript does NOT count it.",
    own: "Your result:",
    hands: (hands: string) => `${hands} hands`,
  },
  ja: {
    holds: "記録は正しいと確認できました。",
    meaning: "開封された手はすべて封印時のものと一致し、順位もそこから正しく計算されています。",
    same: "名簿はこの端末に保存したものと一致します。あなたが参加した抽選です。",
    unsaved:
      "この端末は結果の前に名簿を保存していません。照合コードが締め切り時に表示されたものと同じか確かめてください。",
    uncounted: "この端末は手を送信しましたが、記録では集計されていません。",
    own: "あなたの結果：",
    hands: (hands: string) => `手の種類 ${hands}`,
  },
});

interface Props {
  transcript: Transcript;
  /** The draw that was asked for, which a dishonest server's transcript need not be. */
  draw: string;
  download: ComponentChildren;
}

export function Report({ transcript, draw, download }: Props): VNode {
  const { terms, seats, roster, unopened } = transcript;
  const saved = savedRoster(draw).get();
  const own = ownResult(transcript, draw);
  const differs = isOtherDraw(transcript, draw);
  return (
    <>
      {differs && <OtherDraw />}
      {own?.uncounted && <Notice tone="alarm">{words().uncounted}</Notice>}
      <section class="card stack">
        <div>
          <h2>
            <bdi>{terms.title}</bdi>
          </h2>
          <p class="hint">
            {modeWords()[terms.mode].name} · {words().hands(grouped(terms.hands))}
          </p>
        </div>
        {own && (
          <p>
            {words().own} <strong>{placeName(own.place)}</strong>{" "}
            {own.prize && <bdi class="prize">{own.prize}</bdi>}
          </p>
        )}
        {!differs && (
          <Notice tone="good">
            <strong>{words().holds}</strong> {words().meaning}
          </Notice>
        )}
        {!differs && saved?.beforeResult && <Notice tone="good">{words().same}</Notice>}
        {!differs && !saved?.beforeResult && <Notice tone="caution">{words().unsaved}</Notice>}
        <Unopened unopened={unopened} seats={seats.length} />
        <div class="row spread">
          <Fingerprint roster={roster} />
          {download}
        </div>
      </section>
      <Ranking transcript={transcript} />
    </>
  );
}

interface OwnResult {
  place: number;
  prize: string | undefined;
  uncounted: boolean;
}

function ownResult({ terms, seats, ranking }: Transcript, draw: string): OwnResult | undefined {
  const seat = savedSeat(draw).get();
  if (!seat) return undefined;
  const committed = commitment(termsHash(seat.terms), seat.name, seat.opening);
  const index = ranking.findIndex((row) => seats[row.seat]?.commitment === committed);
  const row = ranking[index];
  if (!row) return undefined;
  const uncounted = seat.openingSent && seats[row.seat]?.opening === null;
  return { place: row.place, prize: prizeAt(terms.prizes, index), uncounted };
}
