import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isRefusal, sleep } from "../api/request";
import { getRecord, getTranscript } from "../api/routes";
import type { Record } from "../api/wire";
import { drawInAddress, pageOfDraw } from "../device/address";
import { readText } from "../device/files";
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
    back: "← Back to the draw, for any next round",
    working: "Recomputing…",
    waiting: "This draw is not over yet. Its result will appear here.",
    file: "Check a transcript file",
    local: "The file stays on this device.",
    independent:
      "This page comes from the draw's own server. For a check that owes it nothing, download the transcript and run",
  },
  ja: {
    title: "抽選を検証する",
    back: "← 抽選のページに戻る（次の回もこちら）",
    working: "計算し直しています…",
    waiting: "この抽選はまだ終わっていません。結果が出たらここに表示します。",
    file: "記録ファイルを検証する",
    local: "ファイルはどこにも送信されません。",
    independent:
      "このページは抽選と同じサーバーが配信しています。サーバーに頼らず確かめるには、記録をダウンロードして次を実行してください：",
  },
});

async function awaitTranscript(draw: string, onWaiting: () => void): Promise<string> {
  for (;;) {
    try {
      return await getTranscript(draw);
    } catch (error) {
      if (!isRefusal(error, "not_done")) throw error;
    }
    onWaiting();
    await sleep(RECHECK_MS);
  }
}

async function load(source: File | string, onWaiting: () => void): Promise<[Verdict, Record?]> {
  if (typeof source === "string") {
    return Promise.all([recompute(await awaitTranscript(source, onWaiting)), getRecord(source)]);
  }
  if (source.size > MOST_BYTES) return [{ kind: "noTranscript" }];
  return [await recompute(await readText(source))];
}

function Check({ source }: { source: File | string }): VNode {
  const [waiting, setWaiting] = useState(false);
  const draw = typeof source === "string" ? source : undefined;
  const { value, error } = useLoaded(source, () => load(source, () => setWaiting(true)));
  if (error) return <Notice tone="caution">{errorText(error)}</Notice>;
  if (!value) return <p role="status">{draw && waiting ? words().waiting : words().working}</p>;
  const [verdict, record] = value;
  const download = draw && <DownloadLink draw={draw} />;
  if (verdict.kind === "holds") {
    const { transcript } = verdict;
    return (
      <Report
        transcript={transcript}
        draw={draw ?? transcript.terms.id}
        record={record}
        download={download}
      />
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
      {typeof source === "string" && <a href={pageOfDraw("play", source)}>{words().back}</a>}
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
