import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { translated } from "../../common/ui/language";

/** Time enough to take out a phone and scan. */
const UNFOLDS_AFTER_MS = 30_000;

const words = translated({
  en: {
    heading: "If the phone cannot open it",
    causes: [
      [
        "The phone is on mobile data.",
        "Join it to this computer's Wi-Fi. If it says that the Wi-Fi has no internet, choose to stay connected, or turn mobile data off. Turn off any VPN, on both.",
      ],
      [
        "The firewall is stopping gunbai.",
        "On Windows, search the Start menu for “Allow an app through Windows Firewall”, and tick both Private and Public for gunbai. On a Mac, allow it under System Settings, Network, Firewall. Security software may have a firewall of its own.",
      ],
      [
        "The Wi-Fi keeps devices apart.",
        "Guest Wi-Fi in hotels, schools and offices often does. Bring a router of your own, or for a few guests turn on a hotspot. Neither needs internet.",
      ],
      ["This computer is on several networks.", "Choose another one above, and scan again."],
    ],
    guide: "More in the host's guide",
    anchor: "getting-phones-connected",
  },
  ja: {
    heading: "スマホで開けないとき",
    causes: [
      [
        "スマホがモバイル通信になっている",
        "このパソコンと同じ Wi-Fi につないでください。「インターネットに接続されていません」と出たら接続を維持するか、モバイル通信をオフにします。VPN は両方ともオフにしてください。",
      ],
      [
        "ファイアウォールが gunbai を止めている",
        "Windows では、スタートメニューで「Windows ファイアウォールによるアプリケーションの許可」を検索し、gunbai の「プライベート」と「パブリック」の両方にチェックを入れます。Mac では「システム設定」→「ネットワーク」→「ファイアウォール」で許可します。セキュリティソフトが止めていることもあります。",
      ],
      [
        "Wi-Fi が端末どうしの通信を禁止している",
        "ホテル・学校・会社のゲスト用 Wi-Fi によくある設定です。ルーターを持ち込むか、少人数ならテザリングを使ってください。どちらもインターネットは不要です。",
      ],
      [
        "パソコンが複数のネットワークにつながっている",
        "上で別のネットワークを選び、もう一度読み取ってください。",
      ],
    ],
    guide: "主催者ガイドで詳しく見る",
    anchor: "スマホをつなぐ",
  },
});

/** Why a phone usually fails to reach a laptop. It unfolds by itself when none has for a while. */
export function Causes(): VNode {
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), UNFOLDS_AFTER_MS);
    // Unfolding would move the form from under a host who has gone on to it.
    const stop = (): void => clearTimeout(timer);
    addEventListener("input", stop, { once: true });
    return stop;
  }, []);
  return (
    <details class="fold causes" open={isOverdue}>
      <summary>{words().heading}</summary>
      <ul>
        {words().causes.map(([cause, remedy]) => (
          <li key={cause}>
            <strong>{cause}</strong> {remedy}
          </li>
        ))}
      </ul>
      <a href={`guide#${words().anchor}`} target="_blank" rel="noreferrer">
        {words().guide}
      </a>
    </details>
  );
}
