/** The Wi-Fi whose QR code a series shows on the big screen. */

import type { VNode } from "preact";
import type { Wifi } from "../api/wire";
import { byteLength } from "../protocol/hash";
import { Field } from "../terms/fields";
import { translated } from "../ui/language";

/** The server's limit. */
const MOST_BYTES = 200;

export const wifiWords = translated({
  en: {
    heading: "Show a Wi-Fi QR code on the big screen",
    hint: "Guests scan it to join the Wi-Fi, and then scan the draw's. Everyone in the room sees the password. It is kept for this draw only.",
    name: "Wi-Fi name (SSID)",
    password: "Wi-Fi password, if it has one",
    unnamed: "Give the Wi-Fi's name.",
    tooLong: "That is too long for a Wi-Fi network.",
  },
  ja: {
    heading: "会場画面に Wi-Fi のQRコードを出す",
    hint: "参加者はまずこれで Wi-Fi につなぎ、次に抽選のQRコードを読み取ります。パスワードは会場の全員に見えます。この抽選だけの設定です。",
    name: "Wi-Fi の名前（SSID）",
    password: "Wi-Fi のパスワード（あれば）",
    unnamed: "Wi-Fi の名前を入力してください。",
    tooLong: "Wi-Fi の設定としては長すぎます。",
  },
});

export const NO_WIFI: Wifi = { name: "", password: null };

/** Nothing is tidied, because a space can be part of a network's name or password. */
export function WifiFields({ wifi, onChange }: { wifi: Wifi; onChange(wifi: Wifi): void }): VNode {
  const { name, password } = wifi;
  const ifTooLong = (text: string | null): string =>
    byteLength(text ?? "") > MOST_BYTES ? wifiWords().tooLong : "";
  return (
    <>
      <p class="hint">{wifiWords().hint}</p>
      <div>
        <label class="label" for="ssid">
          {wifiWords().name}
        </label>
        <Field
          id="ssid"
          isVerbatim
          value={name}
          complaint={password && !name ? wifiWords().unnamed : ifTooLong(name)}
          onChange={(name) => onChange({ name, password })}
        />
      </div>
      <div>
        <label class="label" for="passphrase">
          {wifiWords().password}
        </label>
        <Field
          id="passphrase"
          isVerbatim
          value={password ?? ""}
          complaint={ifTooLong(password)}
          onChange={(typed) => onChange({ name, password: typed || null })}
        />
      </div>
    </>
  );
}
