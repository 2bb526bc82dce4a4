/** The two facts that go with every result: which roster, and how many seats did not open. */

import type { VNode } from "preact";
import { grouped, translated } from "../ui/language";
import { Notice } from "../ui/page";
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

/** The first half of the hash, as `gunbai verify` prints it. The colours only speed comparing. */
export function Fingerprint({ roster }: { roster: string }): VNode {
  const groups = roster.slice(0, 32).match(/..../g) ?? [];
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

export function unopenedText(unopened: number, seats: number): string {
  if (unopened === 0) return words().allOpened(grouped(seats));
  return words().unopened(grouped(unopened), grouped(seats));
}

export function Unopened({ unopened, seats }: { unopened: number; seats: number }): VNode {
  if (unopened === 0) return <Notice tone="good">{unopenedText(unopened, seats)}</Notice>;
  return (
    <Notice tone="caution">
      <strong>{unopenedText(unopened, seats)}</strong> {words().meaning}
    </Notice>
  );
}
