/** Which roster a result has and, in format 1, how many seats did not open. */

import type { VNode } from "preact";
import { inFours } from "../device/codes";
import type { Assurance } from "../sealing/Seal";
import { grouped, translated } from "../ui/language";
import { colourAt } from "../wheel/colour";
import "./trust.css";

const words = translated({
  en: {
    fingerprint: "Roster fingerprint",
    allOpened: (seats: string) => `Every seat opened its hand (${seats} of ${seats}).`,
    unopened: (unopened: string, seats: string) =>
      `Seats that did not open: ${unopened} of ${seats}.`,
    meaning: "A sleeping phone does that, but it cannot be told from a server dropping a hand.",
  },
  ja: {
    fingerprint: "名簿の照合コード",
    allOpened: (seats: string) => `${seats}人全員の手が開封されました。`,
    unopened: (unopened: string, seats: string) => `${seats}人中${unopened}人の手が未開封です。`,
    meaning:
      "スリープ中の端末は未開封になります。順位は規則どおりですが、サーバーによる除外との区別はつきません。",
  },
});

/** The first half of the hash, as `gunbai verify` prints it. */
export function fingerprintText(roster: string): string {
  return inFours(roster.slice(0, 32));
}

/** The colours only speed comparing. */
export function Fingerprint({ roster }: { roster: string }): VNode {
  const groups = fingerprintText(roster).split(" ");
  return (
    <figure class="fingerprint">
      <figcaption>{words().fingerprint}</figcaption>
      <code>
        {groups.map((group, index) => (
          <span
            key={index}
            style={{ borderColor: colourAt((Number(`0x${group}`) || 0) / 0x10000) }}
          >
            {group}{" "}
          </span>
        ))}
      </code>
    </figure>
  );
}

export function openingAssurance(unopened: number, seats: number): Assurance {
  if (unopened === 0)
    return { tone: "good", headline: words().allOpened(grouped(seats)), meaning: "" };
  const headline = words().unopened(grouped(unopened), grouped(seats));
  return { tone: "caution", headline, meaning: words().meaning };
}
