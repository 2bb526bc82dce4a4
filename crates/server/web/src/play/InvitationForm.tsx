import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getAdmission } from "../api/routes";
import { translated } from "../ui/language";
import { Alarm } from "../ui/page";
import { useAction } from "../ui/use-action";

const words = translated({
  en: {
    line: "This draw is by invitation. Scan the QR code on yours, or type its code.",
    code: "Invitation code",
    go: "Continue",
  },
  ja: {
    line: "この抽選は招待制です。招待状のQRコードを読み取るか、招待コードを入力してください。",
    code: "招待コード",
    go: "次へ",
  },
});

/** A code as a Japanese keyboard may type it, made fit for a header. */
export function readCode(typed: string): string {
  return typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, "");
}

export function InvitationForm({
  draw,
  onCode,
}: {
  draw: string;
  onCode(code: string): void;
}): VNode {
  const [typed, setTyped] = useState("");
  const checking = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    const code = readCode(typed);
    checking.run(() => getAdmission(draw, code).then(() => onCode(code)));
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <p>{words().line}</p>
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
      <Alarm error={checking.error} />
      <button type="submit" class="primary" disabled={readCode(typed) === ""}>
        {words().go}
      </button>
    </form>
  );
}
