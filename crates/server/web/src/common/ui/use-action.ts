import { useEffect, useRef, useState } from "preact/hooks";

interface Action {
  isBusy: boolean;
  /** Why the last run failed. */
  error: unknown;
  /** The signal aborts when the run is cancelled, or its button goes. */
  run(work: (signal: AbortSignal) => Promise<unknown>): void;
  cancel(): void;
}

/** The state of a button that asks the server for something. It runs one thing at a time. */
export function useAction(): Action {
  const [{ isBusy, error }, setState] = useState<{ isBusy: boolean; error?: unknown }>({
    isBusy: false,
  });
  const running = useRef<AbortController | undefined>(undefined);
  const finish = (error?: unknown): void => {
    running.current = undefined;
    setState({ isBusy: false, error });
  };
  const run: Action["run"] = (work) => {
    if (running.current) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ isBusy: true });
    work(signal).then(
      () => signal.aborted || finish(),
      (error: unknown) => signal.aborted || finish(error),
    );
  };
  const cancel = (): void => {
    running.current?.abort();
    finish();
  };
  useEffect(() => () => running.current?.abort(), []);
  return { isBusy, error, run, cancel };
}
