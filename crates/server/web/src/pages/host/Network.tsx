/** Getting phones connected: the address, and a check that a phone reaches it. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chooseNetwork, getNetwork } from "../../common/api/host";
import type { NetworkView } from "../../common/api/wire";
import { addressToType } from "../../common/hosting/addresses";
import { Qr } from "../../common/hosting/Qr";
import { translated } from "../../common/ui/language";
import { Alarm, Notice } from "../../common/ui/page";
import { useAction } from "../../common/ui/use-action";
import { Causes } from "./Causes";

const REFRESH_MS = 1500;

const words = translated({
  en: {
    unchecked: "Check that phones can connect",
    reached: "A phone has reached this computer",
    scan: "Put your phone on the same Wi-Fi as this computer, and scan this code. The heading turns green when it gets through.",
    scanPublic: "Scan this code with your phone. The heading turns green when it gets through.",
    qr: "QR code of the connection check",
    offline: "This computer is on no network. Connect it to the Wi-Fi that guests will use.",
    loopback:
      "Only this computer can open this address. Start gunbai without --listen, or with --public-url.",
    adapter: "The network that guests are on",
    automatic: "Choose for me",
    virtual: "virtual, or a VPN",
    gone: "not connected now",
  },
  ja: {
    unchecked: "スマホがつながるか確かめる",
    reached: "スマホからの接続を確認しました",
    scan: "スマホをこのパソコンと同じ Wi-Fi につなぎ、QRコードを読み取ってください。つながると、見出しが緑になります。",
    scanPublic: "スマホでQRコードを読み取ってください。つながると、見出しが緑になります。",
    qr: "接続テストのQRコード",
    offline:
      "このパソコンはネットワークにつながっていません。参加者が使う Wi-Fi に接続してください。",
    loopback:
      "このアドレスは、このパソコンからしか開けません。--listen を外すか、--public-url を付けて起動してください。",
    adapter: "参加者がつなぐネットワーク",
    automatic: "自動で選ぶ",
    virtual: "仮想・VPN",
    gone: "現在は未接続",
  },
});

export function Network({ serverKey, first }: { serverKey: string; first: NetworkView }): VNode {
  const [network, setNetwork] = useState(first);
  const choosing = useAction();
  // An answer from before a choice must not undo it on the page.
  const choices = useRef(0);
  useEffect(() => {
    const refresh = async (): Promise<void> => {
      const before = choices.current;
      const latest = await getNetwork(serverKey);
      if (choices.current === before) setNetwork(latest);
      setTimeout(refresh, REFRESH_MS);
    };
    refresh();
  }, []);
  const choose = (adapter: string | null): void =>
    choosing.run(async () => {
      setNetwork(await chooseNetwork(serverKey, { adapter }));
      choices.current++;
    });

  const { url, reachable, is_fixed, was_reached } = network;
  return (
    <details
      class={was_reached ? "card fold network reached" : "card fold network"}
      open={!first.was_reached && !(first.is_fixed && first.reachable)}
    >
      <summary>
        <span role="status">{was_reached ? `✓ ${words().reached}` : words().unchecked}</span>
      </summary>
      {reachable ? (
        <div class="check">
          <Qr link={`${url}check`} label={words().qr} />
          <div>
            {!was_reached && <p>{is_fixed ? words().scanPublic : words().scan}</p>}
            <code>{addressToType(`${url}check`)}</code>
          </div>
        </div>
      ) : (
        <Notice tone="caution">{is_fixed ? words().loopback : words().offline}</Notice>
      )}
      {!is_fixed && reachable && <Adapters network={network} onChoose={choose} />}
      {reachable && !was_reached && <Causes key={url} />}
      <Alarm error={choosing.error} />
    </details>
  );
}

interface AdaptersProps {
  network: NetworkView;
  onChoose(adapter: string | null): void;
}

function Adapters({ network: { adapters, choice }, onChoose }: AdaptersProps): VNode {
  // The server uses an adapter's first address.
  const listed = adapters.filter((one) => one === adapters.find(({ name }) => name === one.name));
  const isGone = choice.adapter !== null && !listed.some(({ name }) => name === choice.adapter);
  return (
    <div>
      <label class="label" for="adapter">
        {words().adapter}
      </label>
      <select
        id="adapter"
        value={choice.adapter ?? ""}
        onChange={(event) => onChoose(event.currentTarget.value || null)}
      >
        <option value="">
          {words().automatic} ({listed[0]?.name})
        </option>
        {listed.map(({ name, url, is_virtual }) => (
          <option key={name} value={name}>
            {name} · {new URL(url).hostname}
            {is_virtual && ` (${words().virtual})`}
          </option>
        ))}
        {isGone && (
          <option value={choice.adapter ?? ""}>
            {choice.adapter} ({words().gone})
          </option>
        )}
      </select>
    </div>
  );
}
