import type { VNode } from "preact";
import type { Addresses, Invitation } from "../api/wire";
import { addressToType, inFours } from "../hosting/addresses";
import { Qr } from "../hosting/Qr";
import { translated } from "../ui/language";

/** A longer name is set small, so that none of it is lost. */
const SHORT_NAME = 16;

const words = translated({
  en: {
    qr: "QR code of this invitation",
    how: "Scan this, or open",
    draw: "Draw code",
    invitation: "Invitation code",
    used: "used",
    card: "Card",
  },
  ja: {
    qr: "この招待状のQRコード",
    how: "QRコードを読み取るか、次を開いて入力：",
    draw: "参加コード",
    invitation: "招待コード",
    used: "使用済み",
    card: "招待状",
  },
});

export function invitationLink({ join_url }: Addresses, { code }: Invitation): string {
  return `${join_url}#invitation=${code}`;
}

interface Props {
  title: string;
  view: Addresses;
  /** The number tells apart people of one name. */
  card: Invitation & { number: number };
}

export function Card({ title, view, card }: Props): VNode {
  return (
    <li>
      <Qr link={invitationLink(view, card)} label={words().qr} />
      <div>
        <p class="clipped">
          {words().card} {card.number} · <bdi>{title}</bdi>
        </p>
        <h2 class={card.name.length > SHORT_NAME ? "long" : undefined}>
          <bdi>{card.name}</bdi>
        </h2>
        {card.used && <strong class="used">{words().used}</strong>}
        <p>
          {words().how} <code>{addressToType(view.code_url)}</code>
        </p>
        <p>
          {words().draw} <code>{inFours(view.code)}</code>
        </p>
        <p>
          {words().invitation} <code class="secret">{inFours(card.code)}</code>
        </p>
      </div>
    </li>
  );
}
