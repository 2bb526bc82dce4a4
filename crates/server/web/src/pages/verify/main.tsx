import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  getDraw,
  getNews,
  getPrizeDetails,
  getRecord,
  getTranscript,
} from "../../common/api/routes";
import type { DrawView, PrizeDetail, Record } from "../../common/api/wire";
import { drawInAddress, pageOfDraw } from "../../common/device/address";
import { takeFile } from "../../common/device/files";
import { sharedPoll } from "../../common/device/polling";
import { decodeText, EncodingError } from "../../common/device/text";
import type { Verdict } from "../../common/protocol/verify";
import { Failure } from "../../common/result/Failure";
import { DownloadLink } from "../../common/result/Ranking";
import { recompute } from "../../common/result/recompute";
import { Fingerprint } from "../../common/result/Trust";
import { voidText } from "../../common/sealing/Seal";
import { AwaitingValue, Schedule } from "../../common/sealing/Waiting";
import { translated } from "../../common/ui/language";
import { Notice, showPage, Title } from "../../common/ui/page";
import { errorText } from "../../common/ui/problems";
import type { Loaded } from "../../common/ui/use-loaded";
import { Report } from "./Report";
import "./verify.css";

/** As for `gunbai verify`. */
const MOST_BYTES = 256 * 2 ** 20;
/** The static site has no server, so there the page checks only files. */
const HAS_SERVER = import.meta.env.MODE !== "site";

const words = translated({
  en: {
    title: "Verify a draw",
    back: "← Back to the draw, for any next round",
    working: "Recomputing…",
    waiting: "This draw is not over yet. Its result will appear here.",
    held: "The result is being announced. All of it will appear here afterwards.",
    file: "Check a transcript file",
    local: "The file stays on this device.",
    independent:
      "This page comes from the draw's own server. For a check that owes it nothing, download the transcript and run",
    serverless:
      "Once a draw is over, its result page offers “Download the transcript”. Choose that file here, and this browser recomputes the ranking. In a terminal, the same check is",
  },
  ja: {
    title: "抽選を検証する",
    back: "← 抽選のページに戻る（次の回もこちら）",
    working: "計算し直しています…",
    waiting: "この抽選はまだ終わっていません。結果が出たらここに表示します。",
    held: "いま結果を発表しています。発表が終わると、ここにすべての結果を表示します。",
    file: "検証用ファイルを確かめる",
    local: "ファイルはどこにも送信されません。",
    independent:
      "このページは抽選と同じサーバーが配信しています。サーバーに頼らず確かめるには、検証用ファイルを保存して次を実行してください：",
    serverless:
      "抽選が終わったら、結果のページで「検証用ファイルを保存」を押し、そのファイルをここで選んでください。このブラウザが順位を計算し直します。ターミナルでは、次のコマンドで同じ検証ができます：",
  },
});

interface Checked {
  /** None for a draw that is void, or not over. */
  verdict?: Verdict;
  /** What the server says beside the transcript, unless that is a file. */
  view?: DrawView;
  record?: Record;
  details?: PrizeDetail[];
}

const poll = sharedPoll("verify");

async function checkFile(file: File): Promise<Checked> {
  if (file.size > MOST_BYTES) return { verdict: { kind: "noTranscript" } };
  return { verdict: await recompute(decodeText(new Uint8Array(await file.arrayBuffer()))) };
}

/** The transcript is checked once. The record is followed, since the host may yet change it. */
async function followDraw(
  id: string,
  show: (checked: Checked) => void,
  signal: AbortSignal,
): Promise<void> {
  let verdict: Promise<Verdict> | undefined;
  for (let news = await getNews(id, {}); !signal.aborted; ) {
    const view = await getDraw(id);
    if (view.phase === "done" && !view.held) {
      if (!verdict) show({});
      verdict ??= getTranscript(id).then(recompute);
      const [checked, record, details] = await Promise.all([
        verdict,
        getRecord(id),
        getPrizeDetails(view),
      ]);
      show({ view, verdict: checked, record, details });
    } else {
      show({ view });
    }
    const { revision } = news;
    while (news.revision === revision && !signal.aborted) {
      news = await poll({ after: revision }, (options) => getNews(id, options));
    }
  }
}

function useChecked(source: File | string): Loaded<Checked> {
  const [loaded, setLoaded] = useState<Loaded<Checked>>({});
  useEffect(() => {
    const checking = new AbortController();
    const show = (value: Checked): void => setLoaded({ value });
    const work =
      typeof source === "string"
        ? followDraw(source, show, checking.signal)
        : checkFile(source).then(show);
    work.catch((error: unknown) => setLoaded({ error }));
    return () => checking.abort();
  }, []);
  return loaded;
}

function NotOver({ view }: { view: DrawView }): VNode {
  return (
    <section class="card stack centred" role="status">
      <p>{view.held ? words().held : words().waiting}</p>
      {view.phase === "open" && <Schedule terms={view} />}
      {"source" in view && view.roster && (
        <>
          {!view.held && <AwaitingValue terms={view} sealing={view} />}
          <Fingerprint roster={view.roster} />
        </>
      )}
    </section>
  );
}

function Check({ source }: { source: File | string }): VNode {
  const draw = typeof source === "string" ? source : undefined;
  const { value: { verdict, view, record, details } = {}, error } = useChecked(source);
  const sealing = view && "source" in view ? view : undefined;
  if (error instanceof EncodingError) return <Notice tone="alarm">{error.message}</Notice>;
  if (error) return <Notice tone="caution">{errorText(error)}</Notice>;
  if (view?.phase === "void") return <Notice tone="caution">{voidText(view, sealing)}</Notice>;
  if (!verdict) return view ? <NotOver view={view} /> : <p role="status">{words().working}</p>;
  const download = draw && <DownloadLink draw={draw} />;
  if ("transcript" in verdict) {
    const { transcript } = verdict;
    return (
      <Report
        transcript={transcript}
        draw={draw ?? transcript.terms.id}
        record={record}
        // A transcript does not say what its draw was for.
        purpose={view?.purpose ?? "prizes"}
        details={details}
        sealing={sealing}
        isOtherChain={verdict.kind === "otherChain"}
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
  const [source, setSource] = useState<File | string | undefined>(
    HAS_SERVER ? drawInAddress() : undefined,
  );
  return (
    <main class="sheet stack verify">
      <Title text={words().title} />
      {typeof source === "string" && <a href={pageOfDraw("play", source)}>{words().back}</a>}
      {source instanceof File && <bdi class="hint">{source.name}</bdi>}
      {source && <Check key={source} source={source} />}
      <div class="card">
        <label class="label" for="file">
          {words().file} <span class="hint">{words().local}</span>
        </label>
        <input
          id="file"
          type="file"
          onChange={(event) => {
            setSource(takeFile(event.currentTarget) ?? source);
            scrollTo(0, 0);
          }}
        />
      </div>
      <p class="hint">
        {HAS_SERVER ? words().independent : words().serverless} <code>gunbai verify FILE</code>
      </p>
    </main>
  );
}

showPage(Verify);
