import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Hosted } from "../../common/hosting/page";
import { NO_WIFI, WifiFields, wifiWords } from "../../common/hosting/Wifi";
import { translated } from "../../common/ui/language";
import { Alarm } from "../../common/ui/page";
import { useAction } from "../../common/ui/use-action";

const words = translated({
  en: {
    shown: (name: string) => `The big screen shows a QR code for the Wi-Fi “${name}”`,
    save: "Show it",
    remove: "Stop showing it",
  },
  ja: {
    shown: (name: string) => `会場画面に Wi-Fi「${name}」のQRコードを表示中`,
    save: "表示する",
    remove: "表示をやめる",
  },
});

export function WifiForm({ host, view }: Hosted): VNode {
  const [wifi, setWifi] = useState(view.wifi ?? NO_WIFI);
  const saving = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    saving.run((signal) => host.until(signal).setWifi(wifi));
  };
  return (
    <details class="fold">
      <summary>{view.wifi ? words().shown(view.wifi.name) : wifiWords().heading}</summary>
      <form class="stack" onSubmit={submit}>
        <WifiFields wifi={wifi} onChange={setWifi} />
        <div class="row">
          <button type="submit" disabled={wifi.name === ""}>
            {words().save}
          </button>
          {view.wifi && (
            <button
              type="button"
              onClick={() => saving.run((signal) => host.until(signal).deleteWifi())}
            >
              {words().remove}
            </button>
          )}
        </div>
        <Alarm error={saving.error} />
      </form>
    </details>
  );
}
