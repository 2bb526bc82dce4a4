/** What a transcript that holds does and does not show. */

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Record } from "../api/wire";
import { openingSent, savedRoster, savedSeats } from "../device/storage";
import type { Transcript } from "../protocol/verify";
import { isOtherDraw, OtherDraw } from "../result/Failure";
import { marksOf } from "../result/marks";
import { Ranking } from "../result/Ranking";
import { rowsOf } from "../result/rows";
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
    hands: (hands: string) => `${hands} hands`,
  },
  ja: {
    holds: "記録は正しいと確認できました。",
    meaning: "開封された手はすべて封印時のものと一致し、順位もそこから正しく計算されています。",
    same: "名簿はこの端末に保存したものと一致します。あなたが参加した抽選です。",
    unsaved:
      "この端末は結果の前に名簿を保存していません。照合コードが締め切り時に表示されたものと同じか確かめてください。",
    uncounted: "この端末は手を送信しましたが、記録では集計されていません。",
    hands: (hands: string) => `手の種類 ${hands}`,
  },
});

interface Props {
  transcript: Transcript;
  /** The draw that was asked for, which a dishonest server's transcript need not be. */
  draw: string;
  record: Record | undefined;
  download: ComponentChildren;
}

export function Report({ transcript, draw, record, download }: Props): VNode {
  const { terms, seats, roster, unopened } = transcript;
  const saved = savedRoster(draw).get();
  const rows = useMemo(() => rowsOf(transcript, record), [transcript, record]);
  const own = (savedSeats(draw).get() ?? []).flatMap((seat) => {
    const row = rows.find(({ commitment }) => commitment === seat.commitment);
    return row ? [{ ...row, uncounted: row.unopened && openingSent(seat).get() }] : [];
  });
  const differs = isOtherDraw(transcript, draw);
  return (
    <>
      {differs && <OtherDraw />}
      {own.some(({ uncounted }) => uncounted) && <Notice tone="alarm">{words().uncounted}</Notice>}
      <section class="card stack">
        <div>
          <h2>
            <bdi>{terms.title}</bdi>
          </h2>
          <p class="hint">
            {modeWords()[terms.mode].name} · {words().hands(grouped(terms.hands))}
          </p>
        </div>
        {own.map((row) => (
          <p key={row.seat}>
            <bdi>{row.name}</bdi>: <strong>{placeName(row.place)}</strong>{" "}
            {row.prize && <bdi class="prize">{row.prize}</bdi>}{" "}
            <span class="hint">{marksOf(row).join(" · ")}</span>
          </p>
        ))}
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
      <Ranking terms={terms} rows={rows} remarks={record?.remarks ?? []} />
    </>
  );
}
