import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getAdmission, getWhereabouts } from "../../shared/api/routes";
import type { DrawView } from "../../shared/api/wire";
import { readCode } from "../../shared/device/codes";
import { isSealed } from "../../shared/protocol/terms";
import { translated } from "../../shared/ui/language";
import { Alarm, Notice } from "../../shared/ui/page";
import { refusalText } from "../../shared/ui/problems";
import { useAction } from "../../shared/ui/use-action";
import { recoverSeat } from "./own-seats";

const words = translated({
  en: {
    line: "Scan the QR code on your card, or type its code.",
    late: "Do you have an invitation? Type its code to see your own result.",
    noSeat: "That code has no seat in this round.",
    code: "Invitation code",
    go: "Continue",
  },
  ja: {
    line: "招待状のQRコードを読み取るか、招待コードを入力してください。",
    late: "招待状をお持ちの方は、招待コードを入力するとご自身の結果を見られます。",
    noSeat: "その招待コードは、この回に参加していません。",
    code: "招待コード",
    go: "次へ",
  },
});

export function InvitationForm({
  draw,
  isLate = false,
  onCode,
}: {
  draw: DrawView;
  /** The draw is locked, so a code can only find a seat. */
  isLate?: boolean;
  onCode(code: string): void;
}): VNode {
  const [typed, setTyped] = useState("");
  const [unknown, setUnknown] = useState<string>();
  const checking = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    const code = readCode(typed);
    checking.run(async () => {
      const isSeated = isSealed(draw) && (await recoverSeat(draw, code));
      if (!isSeated && isLate) return setUnknown(code);
      if (!isSeated) {
        const { name } = await getAdmission(draw.id, code);
        // Where anyone may join, any other text would be admitted too, as a newcomer's pass.
        const isKnown =
          draw.by_invitation || name || (await getWhereabouts(draw.id, code)).seats.length > 0;
        if (!isKnown) return setUnknown(code);
      }
      onCode(code);
    });
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <p>{isLate ? words().late : words().line}</p>
      <div>
        <label class="label" for="invitation">
          {words().code}
        </label>
        <input
          id="invitation"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          placeholder="XXXX XXXX XXXX"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {unknown === readCode(typed) && (
        <Notice tone="caution">{isLate ? words().noSeat : refusalText("not_invited")}</Notice>
      )}
      <Alarm error={checking.error} />
      <button type="submit" class="primary" disabled={readCode(typed) === ""}>
        {words().go}
      </button>
    </form>
  );
}
