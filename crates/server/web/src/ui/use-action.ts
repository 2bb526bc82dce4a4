import { useState } from "preact/hooks";

interface Action {
  isBusy: boolean;
  /** Why the last run failed. */
  error: unknown;
  run(work: () => Promise<unknown>): void;
}

/** The state of a button that asks the server for something. */
export function useAction(): Action {
  const [{ isBusy, error }, setState] = useState<{ isBusy: boolean; error?: unknown }>({
    isBusy: false,
  });
  const run = (work: () => Promise<unknown>): void => {
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, error }),
    );
  };
  return { isBusy, error, run };
}
