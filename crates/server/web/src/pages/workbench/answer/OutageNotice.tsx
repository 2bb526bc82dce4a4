import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Outage } from "../engine/engine";

const words = translated({
  en: {
    key: "This page needs its key. Open the link that gunbai workbench printed in the terminal.",
    server: "gunbai workbench is not answering. Start it again, and open the link that it prints.",
    download:
      "The solver could not be loaded. Check the connection. It needs a browser from 2023 or later.",
    retry: "Try again",
  },
  ja: {
    key: "このページにはキーが必要です。gunbai workbench がターミナルに表示したリンクを開いてください。",
    server: "gunbai workbench が応答しません。もう一度起動して、表示されたリンクを開いてください。",
    download:
      "ソルバーを読み込めませんでした。接続を確認してください。2023 年以降のブラウザーが必要です。",
    retry: "再試行",
  },
});

export function OutageNotice({ outage, onRetry }: { outage: Outage; onRetry: () => void }): VNode {
  return (
    <div class="problem" role="alert">
      <p>{words()[outage.reason]}</p>
      {outage.reason !== "key" && (
        <button type="button" onClick={onRetry}>
          {words().retry}
        </button>
      )}
    </div>
  );
}
