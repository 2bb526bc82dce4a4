/** Typing the code of a card, or one that the host gave in place of a lost phone. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { readCode } from "../../common/device/codes";
import { translated } from "../../common/ui/language";
import { Alarm, Notice } from "../../common/ui/page";
import { refusalText } from "../../common/ui/problems";
import { useAction } from "../../common/ui/use-action";
import { type Playing, takeCode } from "./actions";
import { phaseOf } from "./machine/state";

const words = translated({
  en: {
    offer: "I have a code from the host",
    line: "Scan the QR code on your card, or type its code.",
    late: "Do you have a code from the host? Type it to see your own result.",
    code: "Invitation code",
    go: "Continue",
  },
  ja: {
    offer: "主催者からコードをもらった",
    line: "招待状のQRコードを読み取るか、招待コードを入力してください。",
    late: "招待コードをお持ちの方は、入力するとご自身の結果を見られます。",
    code: "招待コード",
    go: "次へ",
  },
});

/** Anyone may have lost a phone, so every draw takes a code in every phase. */
export function CodeOffer({ isNeeded, ...playing }: Playing & { isNeeded: boolean }): VNode {
  const [isAsked, setIsAsked] = useState(false);
  if (isNeeded || isAsked) return <CodeForm {...playing} onTaken={() => setIsAsked(false)} />;
  return (
    <button type="button" class="quiet" onClick={() => setIsAsked(true)}>
      {words().offer}
    </button>
  );
}

export function CodeForm({ onTaken, ...playing }: Playing & { onTaken?(): void }): VNode {
  const [typed, setTyped] = useState("");
  const [unknown, setUnknown] = useState<string>();
  const checking = useAction();
  const code = readCode(typed);
  const submit = (event: Event): void => {
    event.preventDefault();
    checking.run(async () => {
      if (!(await takeCode(playing, code))) return setUnknown(code);
      setTyped("");
      onTaken?.();
    });
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <p>{phaseOf(playing.round) === "open" ? words().line : words().late}</p>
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
      {unknown === code && <Notice tone="caution">{refusalText("not_invited")}</Notice>}
      <Alarm error={checking.error} />
      <button type="submit" class="primary" disabled={code === ""}>
        {words().go}
      </button>
    </form>
  );
}
