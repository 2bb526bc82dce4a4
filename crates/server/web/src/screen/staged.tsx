/** What every scene of the big screen is given, and the link that they share. */

import type { VNode } from "preact";
import { hostPageOfDraw } from "../device/address";
import { type Hosted, hostWords } from "../hosting/page";
import type { ChosenSeat } from "../hosting/SeatPanel";

export interface Staged extends Hosted {
  onManage(seat: ChosenSeat): void;
}

/** In a tab of its own, which can be moved off the projector. */
export function DeskLink({ draw }: Pick<Hosted, "draw">): VNode {
  return (
    <a class="button" href={hostPageOfDraw("desk", draw.id)} target="_blank" rel="noreferrer">
      {hostWords().desk}
    </a>
  );
}
