import { standOff } from "../protocol/janken";
import { translated } from "../ui/language";

const words = translated({
  en: {
    sameHand: "Stand-off: everyone has the same hand.",
    everyHand: "Stand-off: every hand was thrown.",
  },
  ja: { sameHand: "あいこ：全員が同じ手です。", everyHand: "あいこ：すべての種類の手が出ました。" },
});

export function standOffText(
  hands: bigint,
  throws: (bigint | string | null)[],
): string | undefined {
  const kind = standOff(
    hands,
    throws.flatMap((hand) => (hand === null ? [] : [BigInt(hand)])),
  );
  return kind && words()[kind];
}
