import type { VNode } from "preact";
import { savedRoster } from "../device/storage";
import type { Problem } from "../protocol/json";
import type { Transcript, Verdict } from "../protocol/verify";
import { translated } from "../ui/language";
import { Notice } from "../ui/page";

const words = translated<Record<Problem | "fails" | "noTranscript" | "otherDraw", string>>({
  en: {
    otherDraw:
      "This is NOT the draw that you took part in: its roster differs from the one that this device saved.",
    fails: "This transcript does NOT hold.",
    noTranscript:
      "This is not a draw's transcript, or is in a format that this page does not know.",
    malformed: "is not in its proper form.",
    missingKey: "is missing.",
    repeatedKey: "is given twice.",
    unknownKey: "does not belong in a transcript.",
    notPrime: "is not an odd prime below 2^63.",
    noSuchHand: "is not one of the hands.",
    repeatedCommitment: "repeats that of an earlier seat.",
    wrongOpening: "does not match the seat's name, hand and salt under this draw's terms.",
    nobodyOpened: "has no seat that opened.",
    differs: "is not what recomputing gives.",
  },
  ja: {
    otherDraw:
      "名簿がこの端末に保存したものと異なります。あなたが参加した抽選の記録ではありません。",
    fails: "この記録は正しくありません。",
    noTranscript: "抽選の記録ではないか、このページが対応していない形式です。",
    malformed: "の形式が正しくありません。",
    missingKey: "がありません。",
    repeatedKey: "が重複しています。",
    unknownKey: "は記録にないはずの項目です。",
    notPrime: "が 2^63 未満の奇素数ではありません。",
    noSuchHand: "は存在しない手です。",
    repeatedCommitment: "が前の参加者のものと重複しています。",
    wrongOpening: "が、抽選の条件・名前・手・ソルトから計算した値と一致しません。",
    nobodyOpened: "に開封済みの参加者がいません。",
    differs: "が再計算の結果と一致しません。",
  },
});

export function Failure({ verdict }: { verdict: Exclude<Verdict, { kind: "holds" }> }): VNode {
  if (verdict.kind === "noTranscript") return <Notice tone="alarm">{words().noTranscript}</Notice>;
  return (
    <Notice tone="alarm">
      <p>{words().fails}</p>
      <bdi>{verdict.field}</bdi> {words()[verdict.problem]}
    </Notice>
  );
}

/** Whether a sound transcript is not that of `draw` as this device knew it. */
export function isOtherDraw({ terms, roster }: Transcript, draw: string): boolean {
  return terms.id !== draw || (savedRoster(draw).get()?.hash ?? roster) !== roster;
}

export function OtherDraw(): VNode {
  return <Notice tone="alarm">{words().otherDraw}</Notice>;
}
