/** Hands, points and scores as people read them. */

import { grouped, signed } from "../ui/language";
import { isFine } from "./circle";
import { handName } from "./names";
import { type Scale, scaled } from "./scale";

export function handText(scale: Scale, hand: bigint): string {
  return isFine(scale.hands) ? degrees(scale, scaled(scale, hand)) : handName(scale.hands, hand);
}

export function signedText(scale: Scale, units: bigint): string {
  if (!isFine(scale.hands)) return signed(units);
  return units < 0n
    ? `−${degrees(scale, -units)}`
    : (units > 0n ? "+" : "") + degrees(scale, units);
}

function degrees({ decimals, turn }: Scale, units: bigint): string {
  const degree = turn / 360n;
  const fraction = decimals > 0 ? `.${`${units % degree}`.padStart(decimals, "0")}` : "";
  return `${grouped(units / degree)}${fraction}°`;
}
