import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Refused, sleep } from "../api/request";
import { getTranscript } from "../api/routes";
import { drawInAddress } from "../device/address";
import type { Verdict } from "../protocol/verify";
import { Failure } from "../result/Failure";
import { DownloadLink } from "../result/Ranking";
import { recompute } from "../result/recompute";
import { translated } from "../ui/language";
import { Notice, showPage, Title } from "../ui/page";
import { errorText } from "../ui/problems";
import { useLoaded } from "../ui/use-loaded";
import { Report } from "./Report";
import "./verify.css";

/** As for `gunbai verify`. */
const MOST_BYTES = 256 * 2 ** 20;
const RECHECK_MS = 3000;

const words = translated({
  en: {
    title: "Verify a draw",
    working: "Recomputing…",
    waiting: "This draw is not over yet. Its result will appear here.",
    file: "Check a transcript file",
    local: "The file stays on this device.",
    independent:
      "This page comes from the draw's own server. For a check that owes it nothing, download the transcript and run",
  },
  ja: {
    title: "抽選を検証する",
    working: "計算し直しています…",
    waiting: "この抽選はまだ終わっていません。結果が出たらここに表示します。",
    file: "記録ファイルを検証する",
    local: "ファイルはどこにも送信されません。",
    independent:
      "このページは抽選と同じサーバーが配信しています。サーバーに頼らず確かめるには、記録をダウンロードして次を実行してください：",
  },
});

/** `FileReader`, unlike `File.text`, follows a UTF-16 byte-order mark. */
function readFile(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

async function awaitTranscript(draw: string, onWaiting: () => void): Promise<string> {
  for (;;) {
    try {
      return await getTranscript(draw);
    } catch (error) {
      if (!(error instanceof Refused && error.code === "not_done")) throw error;
    }
    onWaiting();
    await sleep(RECHECK_MS);
  }
}

function Check({ source }: { source: File | string }): VNode {
  const [waiting, setWaiting] = useState(false);
  const draw = typeof source === "string" ? source : undefined;
  const { value: verdict, error } = useLoaded(source, async (): Promise<Verdict> => {
    if (typeof source === "string") {
      return recompute(await awaitTranscript(source, () => setWaiting(true)));
    }
    return source.size > MOST_BYTES ? { kind: "noTranscript" } : recompute(await readFile(source));
  });
  if (error) return <Notice tone="caution">{errorText(error)}</Notice>;
  if (!verdict) return <p role="status">{draw && waiting ? words().waiting : words().working}</p>;
  const download = draw && <DownloadLink draw={draw} />;
  if (verdict.kind === "holds") {
    const { transcript } = verdict;
    return (
      <Report transcript={transcript} draw={draw ?? transcript.terms.id} download={download} />
    );
  }
  return (
    <>
      <Failure verdict={verdict} />
      {download}
    </>
  );
}

function Verify(): VNode {
  const [source, setSource] = useState<File | string | undefined>(drawInAddress());
  return (
    <main class="sheet stack verify">
      <Title text={words().title} />
      {source && <Check source={source} />}
      <div class="card">
        <label class="label" for="file">
          {words().file} <span class="hint">{words().local}</span>
        </label>
        <input
          id="file"
          type="file"
          onChange={(event) => {
            setSource(event.currentTarget.files?.[0]);
            scrollTo(0, 0);
          }}
        />
      </div>
      <p class="hint">
        {words().independent} <code>gunbai verify FILE</code>
      </p>
    </main>
  );
}

showPage(Verify);
