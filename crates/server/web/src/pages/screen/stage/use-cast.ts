import { useEffect, useMemo, useState } from "preact/hooks";
import type { CeremonyView } from "../../../common/api/wire";
import type { Hosted } from "../../../common/hosting/page";
import type { Loaded } from "../../../common/ui/use-loaded";
import type { Answer, Question } from "./worker";

/** What the beat shows. The last one stays until the next is ready. */
export function useCast({ host, view }: Hosted, ceremony: CeremonyView): Loaded<Answer> {
  const [loaded, setLoaded] = useState<Loaded<Answer>>({});
  const state = useMemo(() => {
    const worker = new Worker(new URL("./worker.ts", import.meta.url));
    worker.onmessage = ({ data }: MessageEvent<Answer>) => setLoaded({ value: data });
    worker.onerror = (error) => setLoaded({ error });
    return { worker, queue: Promise.resolve(), recordRevision: -1 };
  }, []);
  useEffect(() => () => state.worker.terminate(), []);
  useEffect(() => {
    const askWorker = async (): Promise<void> => {
      const [transcript, record] = await Promise.all([
        state.recordRevision < 0 ? host.getFile("transcript") : undefined,
        state.recordRevision === view.news_revision ? undefined : host.getFile("record"),
      ]);
      state.recordRevision = view.news_revision;
      const buffers = [...(transcript ?? []), ...(record ?? [])].map((chunk) => chunk.buffer);
      const question: Question = { transcript, record, ceremony };
      state.worker.postMessage(question, [...new Set(buffers)]);
    };
    state.queue = state.queue.then(askWorker).catch((error: unknown) => setLoaded({ error }));
  }, [view.revision]);
  return loaded;
}
