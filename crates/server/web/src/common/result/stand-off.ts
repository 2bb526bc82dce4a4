import { standOff } from "../protocol/janken";
import { translated } from "../ui/language";

export const standOffWords = translated({
  en: {
    sameHand: "Stand-off: everyone has the same hand.",
    everyHand: "Stand-off: every hand was thrown.",
  },
  ja: { sameHand: "あいこ：全員が同じ手です。", everyHand: "あいこ：すべての種類の手が出ました。" },
});

/** A lone player is a stand-off by the rule, but has nobody to stand off with. */
export function standOffText(
  hands: bigint,
  throws: (bigint | string | null)[],
): string | undefined {
  const thrown = throws.flatMap((hand) => (hand === null ? [] : BigInt(hand)));
  const kind = thrown.length > 1 ? standOff(hands, thrown) : undefined;
  return kind && standOffWords()[kind];
}
