import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Wifi } from "../../shared/api/wire";
import { tidyLabel } from "../../shared/protocol/terms";
import { LabelField } from "../../shared/terms/fields";
import { translated } from "../../shared/ui/language";

const words = translated({
  en: {
    heading: "Show a Wi-Fi QR code on the big screen",
    shown: (name: string) => `The big screen shows a QR code for the Wi-Fi “${name}”`,
    hint: "Guests scan it to join the Wi-Fi, and then scan the draw's. Everyone in the room sees the password.",
    name: "Wi-Fi name (SSID)",
    password: "Wi-Fi password, if it has one",
    save: "Show it",
    remove: "Stop showing it",
  },
  ja: {
    heading: "会場画面に Wi-Fi のQRコードを出す",
    shown: (name: string) => `会場画面に Wi-Fi「${name}」のQRコードを表示中`,
    hint: "参加者はまずこれで Wi-Fi につなぎ、次に抽選のQRコードを読み取ります。パスワードは会場の全員に見えます。",
    name: "Wi-Fi の名前（SSID）",
    password: "Wi-Fi のパスワード（あれば）",
    save: "表示する",
    remove: "表示をやめる",
  },
});

interface Props {
  wifi: Wifi | null;
  onChange(wifi: Wifi | null): void;
}

export function WifiForm({ wifi, onChange }: Props): VNode {
  const [name, setName] = useState(wifi?.name ?? "");
  const [password, setPassword] = useState(wifi?.password ?? "");
  const [isUnfolded, setUnfolded] = useState(false);
  const submit = (event: Event): void => {
    event.preventDefault();
    onChange({ name: tidyLabel(name), password: tidyLabel(password) || null });
  };
  return (
    <details class="fold wifi-form" onToggle={(event) => setUnfolded(event.currentTarget.open)}>
      <summary>{wifi ? words().shown(wifi.name) : words().heading}</summary>
      {isUnfolded && (
        <form class="stack" onSubmit={submit}>
          <p class="hint">{words().hint}</p>
          <div>
            <label class="label" for="ssid">
              {words().name}
            </label>
            <LabelField id="ssid" value={name} onChange={setName} />
          </div>
          <div>
            <label class="label" for="passphrase">
              {words().password}
            </label>
            <LabelField id="passphrase" optional value={password} onChange={setPassword} />
          </div>
          <div class="row">
            <button type="submit">{words().save}</button>
            {wifi && (
              <button type="button" onClick={() => onChange(null)}>
                {words().remove}
              </button>
            )}
          </div>
        </form>
      )}
    </details>
  );
}
