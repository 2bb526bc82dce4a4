/** The placard that stays up through the whole draw. */

import type { VNode } from "preact";
import { qrCodeUrl } from "../api/routes";
import type { ScreenView } from "../api/wire";
import { Fingerprint } from "../result/Trust";
import { translated } from "../ui/language";
import { Notice } from "../ui/page";

const words = translated({
  en: {
    join: "Scan to join",
    watch: "Scan for the result",
    qr: "QR code of the draw's link",
    typed: "or open this address and type the code",
    unreachable: "Phones cannot reach this address. Join their network, or use --public-url.",
  },
  ja: {
    join: "スマホで参加",
    watch: "スマホで結果を見る",
    qr: "抽選のリンクのQRコード",
    typed: "または、下のURLを開いて参加コードを入力",
    unreachable:
      "このアドレスはスマホから開けません。同じネットワークに接続するか、--public-url を指定してください。",
  },
});

export function Invitation({ draw, view }: { draw: string; view: ScreenView }): VNode {
  return (
    <section class={view.roster ? "placard closed" : "placard"}>
      <h2>{view.roster ? words().watch : words().join}</h2>
      <a class="qr" href={view.join_url} target="_blank" rel="noreferrer">
        <img src={qrCodeUrl(draw, view.join_url)} alt={words().qr} />
      </a>
      <div>
        <p class="hint">{words().typed}</p>
        <p class="address">{view.code_url.replace(/^http:\/\/(?=[\d.]+[:/])|\/$/g, "")}</p>
        <p class="code">{view.code.replace(/^..../, "$& ")}</p>
      </div>
      {view.roster && <Fingerprint roster={view.roster} />}
      {!view.reachable && !view.roster && <Notice tone="alarm">{words().unreachable}</Notice>}
    </section>
  );
}
