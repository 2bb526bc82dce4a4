/** How others get into the room. */

import type { ComponentChildren, VNode } from "preact";
import type { RoomView } from "../../common/api/wire";
import { inFours } from "../../common/device/codes";
import { addressToType } from "../../common/hosting/addresses";
import { Qr } from "../../common/hosting/Qr";
import { Copyable } from "../../common/ui/Copyable";
import { translated } from "../../common/ui/language";
import { Notice } from "../../common/ui/page";

const words = translated({
  en: {
    scan: "Scan to join",
    code: (address: string) => `or open ${address} and type`,
    link: "The link to this room",
    share: "Share the link",
    unreachable:
      "Other phones cannot reach this address. Put the computer that runs gunbai on their Wi-Fi.",
  },
  ja: {
    scan: "読み取って参加",
    code: (address: string) => `または ${address} を開き、このコードを入力`,
    link: "この部屋のリンク",
    share: "リンクを送る",
    unreachable:
      "このアドレスには、ほかのスマホからつながりません。gunbai を動かしているパソコンを、みんなと同じ Wi-Fi につないでください。",
  },
});

interface Props {
  view: RoomView;
  isSmall: boolean;
  children?: ComponentChildren;
}

export function Invite({ view, isSmall, children }: Props): VNode {
  const url = view.join_url;
  return (
    <section class={isSmall ? "card invite small" : "card invite"}>
      <div class="qr">
        <Qr link={url} label={words().scan} />
      </div>
      <div>
        <h2>{words().scan}</h2>
        <p class="hint">{words().code(addressToType(new URL("./", url).href))}</p>
        <p class="room-code">{inFours(view.code)}</p>
      </div>
      {!view.reachable && <Notice tone="caution">{words().unreachable}</Notice>}
      {/* Only a page on HTTPS can open the phone's own sheet for sharing. */}
      {"share" in navigator ? (
        <button type="button" onClick={() => navigator.share({ url }).catch(() => {})}>
          {words().share}
        </button>
      ) : (
        <Copyable label={words().link} text={url} rows={1} />
      )}
      {children}
    </section>
  );
}
