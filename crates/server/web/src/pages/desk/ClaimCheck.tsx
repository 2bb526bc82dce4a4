/** Whether the person at the desk is the winner that they say they are. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Claim } from "../../common/api/wire";
import { readCode } from "../../common/device/codes";
import type { Hosted } from "../../common/hosting/page";
import { SeatName } from "../../common/result/SeatName";
import { placeName, roundName, translated } from "../../common/ui/language";
import { Alarm, Notice } from "../../common/ui/page";
import { useLoaded } from "../../common/ui/use-loaded";

const LENGTH = 8;

const words = translated({
  en: {
    label: "Check a claim code",
    hint: "(the winner's phone shows it)",
    won: "Winner",
    absent: "Marked absent, so without a prize",
    none: "No prize",
  },
  ja: {
    label: "受け取りコードを確認",
    hint: "（当選者のスマホに表示されます）",
    won: "当選",
    absent: "不在として記録されているため、景品はありません",
    none: "景品なし",
  },
});

export function ClaimCheck({ host, view }: Hosted): VNode {
  const [typed, setTyped] = useState("");
  const code = readCode(typed);
  const { value: claim, error } = useLoaded(`${code} ${view.revision}`, async () =>
    code.length >= LENGTH ? host.checkClaim(code) : undefined,
  );
  return (
    <div class="claim-check">
      <label class="label" for="claim">
        {words().label} <span class="hint">{words().hint}</span>
      </label>
      <input
        id="claim"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        placeholder="XXXX XXXX"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <div role="status">{claim && <Holder claim={claim} />}</div>
      <Alarm error={error} />
    </div>
  );
}

function Holder({ claim }: { claim: Claim }): VNode {
  const loss = claim.absent ? words().absent : words().none;
  return (
    <Notice tone={claim.won ? "good" : "caution"}>
      <SeatName of={{ ...claim, namesake: true }} atDesk /> ·{" "}
      {roundName(claim.round.tie_of?.round ?? claim.round.number)} · {placeName(claim.final_place)}{" "}
      ·{" "}
      <strong>
        <bdi>{claim.won ? (claim.prize ?? words().won) : loss}</bdi>
      </strong>
    </Notice>
  );
}
