/** The placard that stays up through the whole draw. */

import type { VNode } from "preact";
import { addressToType, inFours } from "../hosting/addresses";
import type { Hosted } from "../hosting/page";
import { Qr } from "../hosting/Qr";
import { Fingerprint } from "../result/Trust";
import { translated } from "../ui/language";
import { Notice } from "../ui/page";

const words = translated({
  en: {
    join: "Scan to join",
    exposed:
      "This browser stores nothing, so the host's secret is in the address bar. Go full screen.",
    invited: "Scan your invitation",
    watch: "Scan for the result",
    qr: "QR code of the draw's link",
    typed: "or open this address and type the code",
    unreachable: "Phones cannot reach this address. Join their network, or use --public-url.",
  },
  ja: {
    join: "スマホで参加",
    exposed:
      "ブラウザに保存できないため、主催者の鍵がアドレスバーに残っています。全画面表示にしてください。",
    invited: "招待状のQRコードで参加",
    watch: "スマホで結果を見る",
    qr: "抽選のリンクのQRコード",
    typed: "または、下のURLを開いて参加コードを入力",
    unreachable:
      "このアドレスはスマホから開けません。同じネットワークに接続するか、--public-url を指定してください。",
  },
});

export function Placard({ draw, view }: Pick<Hosted, "draw" | "view">): VNode {
  const join = draw.by_invitation ? words().invited : words().join;
  return (
    <section class={view.roster ? "placard closed" : "placard"}>
      <h2>{view.roster ? words().watch : join}</h2>
      <a class="qr" href={view.join_url} target="_blank" rel="noreferrer">
        <Qr link={view.join_url} label={words().qr} />
      </a>
      <div>
        <p class="hint">{words().typed}</p>
        <p class="address">{addressToType(view.code_url)}</p>
        <p class="code">{inFours(view.code)}</p>
      </div>
      {view.roster && <Fingerprint roster={view.roster} />}
      {!view.reachable && !view.roster && <Notice tone="alarm">{words().unreachable}</Notice>}
      {location.hash && !view.roster && <Notice tone="caution">{words().exposed}</Notice>}
    </section>
  );
}
