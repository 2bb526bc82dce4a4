/** What a player takes away from a draw in format 2: a link back, and if they win, a claim code. */

import type { VNode } from "preact";
import { getOwnSeat } from "../../common/api/routes";
import { inFours } from "../../common/device/codes";
import type { SavedSeat } from "../../common/device/storage";
import { closingTime } from "../../common/protocol/terms";
import { Copyable } from "../../common/ui/Copyable";
import { translated } from "../../common/ui/language";
import { useLoaded } from "../../common/ui/use-loaded";
import { seatLink } from "./own-seats";

const words = translated({
  en: {
    link: "Your link to the result",
    keep: "Save it, or send it to yourself. It works on any device. Keep it private: whoever has it can claim your prize.",
    claim: "Claim code, for the host only",
  },
  ja: {
    link: "結果を見るためのあなた専用リンク",
    keep: "保存するか、自分宛てに送ってください。どの端末でも開けます。このリンクがあれば景品を受け取れるので、人には教えないでください。",
    claim: "受け取りコード（主催者にだけ見せてください）",
  },
});

export function SeatLink({
  seat,
  isOnly,
  isDue,
}: {
  seat: SavedSeat;
  isOnly: boolean;
  isDue: boolean;
}): VNode {
  return (
    <details class="fold" open={isDue && closingTime(seat.terms) !== undefined}>
      <summary>
        {words().link} {!isOnly && <bdi>({seat.name})</bdi>}
      </summary>
      <p class="hint">{words().keep}</p>
      <Copyable label={words().link} text={seatLink(seat)} rows={2} />
    </details>
  );
}

export function ClaimCode({ seat }: { seat: SavedSeat }): VNode | null {
  const { value } = useLoaded(seat.commitment, () => getOwnSeat(seat.terms.id, seat.pass));
  if (!value) return null;
  return (
    <p class="claim">
      <small>{words().claim}</small> <code>{inFours(value.claim)}</code>
    </p>
  );
}
