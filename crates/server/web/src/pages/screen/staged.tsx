/** What every scene of the big screen is given, and the link that they share. */

import type { VNode } from "preact";
import { hostPageOfDraw } from "../../common/device/address";
import { type Hosted, hostWords } from "../../common/hosting/page";

export interface Staged extends Hosted {
  /** The browser lets the page make a sound. */
  mayPlay: boolean;
  onManage(person: number): void;
}

/** In a tab of its own, the same one each time, which can be moved off the projector. */
export function DeskLink({ draw }: Pick<Hosted, "draw">): VNode {
  return (
    <a class="button" href={hostPageOfDraw("desk", draw.id)} target="gunbai-desk">
      {hostWords().desk}
    </a>
  );
}
