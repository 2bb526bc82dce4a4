/** Letting a phone run the draw, and taking that back from every other device. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { pageOfDraw } from "../../common/device/address";
import { hostToken } from "../../common/device/storage";
import { Confirmed } from "../../common/hosting/Confirmed";
import type { Hosted } from "../../common/hosting/page";
import { Qr } from "../../common/hosting/Qr";
import { exactTime, translated } from "../../common/ui/language";
import { Alarm, Notice } from "../../common/ui/page";
import { useLoaded } from "../../common/ui/use-loaded";

const words = translated({
  en: {
    heading: "Use a phone as the remote",
    warning: (until: string) =>
      `Whoever has this link can run the draw until ${until}, but cannot read the cards or delete anything. Keep it off the projector.`,
    link: "The remote's link",
    elsewhere: "To carry on from another computer, open the host link there.",
    signOut: "Sign other devices out",
    question:
      "Every remote, and every desk on another device, stops working. A computer that has opened the host link can still run the draw.",
    yes: "Sign them out",
    signedOut: "Other devices are signed out. A remote needs this new link.",
  },
  ja: {
    heading: "スマホをリモコンにする",
    warning: (until: string) =>
      `このリンクがあれば、${until} までだれでも抽選を進行できます。招待コードの閲覧や削除はできません。会場画面には映さないでください。`,
    link: "リモコン用のリンク",
    elsewhere: "別のパソコンで続けるには、そのパソコンで主催者用リンクを開いてください。",
    signOut: "ほかの端末をログアウトさせる",
    question:
      "すべてのリモコンと、ほかの端末のデスクが使えなくなります。主催者用リンクを開いたパソコンは、引き続き操作できます。",
    yes: "ログアウトさせる",
    signedOut: "ほかの端末をログアウトさせました。リモコンには、この新しいリンクを使ってください。",
  },
});

export function Devices(hosted: Hosted): VNode {
  const { host, draw } = hosted;
  const [isUnfolded, setUnfolded] = useState(false);
  const [signOuts, setSignOuts] = useState(0);
  // It cannot be cancelled, or this browser could miss the token that replaces its own.
  const signOut = async (): Promise<void> => {
    hostToken(draw.series).set(await host.signOthersOut());
    setSignOuts(signOuts + 1);
  };
  return (
    <details class="fold hand-over" onToggle={(event) => setUnfolded(event.currentTarget.open)}>
      <summary>{words().heading}</summary>
      <div class="stack close">
        {signOuts > 0 && <Notice tone="good">{words().signedOut}</Notice>}
        {isUnfolded && <RemoteLink {...hosted} key={`${signOuts} ${host.token.value}`} />}
        <p class="hint">{words().elsewhere}</p>
        <Confirmed
          key={signOuts}
          label={words().signOut}
          question={words().question}
          yes={words().yes}
          work={signOut}
        />
      </div>
    </details>
  );
}

function RemoteLink({ host, view }: Hosted): VNode {
  const { value, error } = useLoaded(host.id, () => host.getRemoteToken());
  if (!value) return <Alarm error={error} />;
  const { remote_token, expires_at } = value;
  const link = `${view.code_url}${pageOfDraw("desk", host.id)}#token=${remote_token}`;
  return (
    <>
      <p class="hint">{words().warning(exactTime(expires_at - (expires_at % 60)))}</p>
      <Qr link={link} label={words().link} />
      <input
        readOnly
        aria-label={words().link}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
    </>
  );
}
