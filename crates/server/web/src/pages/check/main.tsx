/** What a phone opens to show that it can reach the server. */

import type { VNode } from "preact";
import { ask } from "../../common/api/request";
import type { Welcome } from "../../common/api/wire";
import { translated } from "../../common/ui/language";
import { Alarm, Notice, showPage, Title } from "../../common/ui/page";
import { useLoaded } from "../../common/ui/use-loaded";

const words = translated({
  en: {
    title: "Connection check",
    good: "It works. Guests who connect as this phone does can join. You can close this page.",
    idle: "This proves nothing yet. Scan the code that the host page shows now, with a phone.",
  },
  ja: {
    title: "接続テスト",
    good: "つながりました。このスマホと同じ方法で接続すれば、参加できます。このページは閉じてかまいません。",
    idle: "まだ確認できていません。主催者ページにいま表示されているQRコードを、スマホで読み取ってください。",
  },
});

function Check(): VNode {
  const url = new URL(".", location.href).href;
  const { value, error } = useLoaded(url, () =>
    ask<Welcome>({ path: "network/arrivals", method: "POST", body: { url } }),
  );
  return (
    <main class="sheet stack">
      <Title text={words().title} />
      <Alarm error={error} />
      {value && (
        <Notice tone={value.counts ? "good" : "caution"}>
          {value.counts ? words().good : words().idle}
        </Notice>
      )}
    </main>
  );
}

showPage(Check);
