/** What hands are called. No name depends on seeing a colour. */

import { grouped, translated } from "../ui/language";
import { arcOf, isFine, turnOf } from "./circle";
import { hueAt } from "./colour";

const words = translated({
  en: {
    signs: ["Rock", "Paper", "Scissors"],
    hues: "red,orange,amber,yellow,lime,green,teal,sky blue,blue,indigo,purple,pink".split(","),
    ordinaryRule: "Paper beats rock, scissors beat paper, and rock beats scissors.",
    rule: "A hand beats the half circle anticlockwise from it, and earns more the further away.",
  },
  ja: {
    signs: ["グー", "パー", "チョキ"],
    hues: "赤,橙,山吹,黄,黄緑,緑,青緑,空色,青,藍,紫,桃色".split(","),
    ordinaryRule: "グーはチョキに、チョキはパーに、パーはグーに勝ちます。",
    rule: "反時計回りに半周先までの手に勝ち、離れた手ほど勝ち点が増えます。",
  },
});

/** Exactly: `Rock`, `17` or `1,234,567`. */
export function handName(hands: bigint, hand: bigint): string {
  return (hands === 3n && words().signs[Number(hand)]) || grouped(hand);
}

/** As far as the wheel shows it: `Rock`, `17` or `222°`. */
export function arcName(hands: bigint, hand: bigint): string {
  return isFine(hands) ? `${arcOf(hands, hand)}°` : handName(hands, hand);
}

export function hueName(hands: bigint, hand: bigint): string {
  return words().hues[hueAt(turnOf(hands, hand))] as string;
}

export function ruleText(hands: bigint): string {
  return hands === 3n ? words().ordinaryRule : words().rule;
}
