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
    meaning: "A sleeping phone does that; so would a server that dropped a hand on purpose.",
  },
  ja: {
    fingerprint: "名簿の照合コード",
    allOpened: (seats: string) => `${seats}人全員が手を開きました。`,
    unopened: (unopened: string, seats: string) =>
      `${seats}人中${unopened}人が手を開いていません。`,
    meaning: "スリープした端末のほか、サーバーが故意に手を捨てた場合もこうなります。",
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

export function Unopened({ unopened, seats }: { unopened: number; seats: number }): VNode {
  if (unopened === 0) return <Notice tone="good">{words().allOpened(grouped(seats))}</Notice>;
  return (
    <Notice tone="caution">
      <strong>{words().unopened(grouped(unopened), grouped(seats))}</strong> {words().meaning}
    </Notice>
  );
}
