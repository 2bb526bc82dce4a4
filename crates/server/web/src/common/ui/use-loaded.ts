import { useEffect, useState } from "preact/hooks";

/** Neither is set while loading. */
export interface Loaded<T> {
  value?: T;
  error?: unknown;
}

/** Runs `load` once, and again whenever `key` changes, keeping the last result meanwhile. */
export function useRefreshed<T>(
  key: unknown,
  load: (isCurrent: () => boolean) => Promise<T>,
): Loaded<T> & { key?: unknown } {
  const [loaded, setLoaded] = useState<Loaded<T> & { key?: unknown }>({});
  useEffect(() => {
    let current = true;
    load(() => current).then(
      (value) => current && setLoaded({ key, value }),
      (error: unknown) => current && setLoaded({ key, error }),
    );
    return () => {
      current = false;
    };
  }, [key]);
  return loaded;
}

/** The same, but a result never outlasts its key. */
export function useLoaded<T>(
  key: unknown,
  load: (isCurrent: () => boolean) => Promise<T>,
): Loaded<T> {
  const loaded = useRefreshed(key, load);
  return loaded.key === key ? loaded : {};
}
