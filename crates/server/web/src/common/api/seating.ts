/** Who gets a seat in a round without throwing. */

import type { DrawView } from "./wire";

/** Whether everyone on the list has a seat, whether they throw or not. */
export function seatsEveryone(draw: DrawView): boolean {
  return "seating" in draw && (draw.seating === "everyone" || draw.seating === "list_only");
}

/** Whether, beyond that, nobody is asked to throw. */
export function isListOnly(draw: DrawView): boolean {
  return "seating" in draw && draw.seating === "list_only";
}

/** Whether the last round's players have seats without throwing again. */
export function isCarried(draw: DrawView): boolean {
  return "seating" in draw && draw.seating === "carried";
}
