import { useEffect, useState } from "preact/hooks";

/** Neither is set while loading. */
export interface Loaded<T> {
  value?: T;
  error?: unknown;
}

/** Runs `load` once, and again whenever `key` changes. */
export function useLoaded<T>(key: unknown, load: () => Promise<T>): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { key?: unknown }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setLoaded({ key, value }),
      (error: unknown) => current && setLoaded({ key, error }),
    );
    return () => {
      current = false;
    };
  }, [key]);
  return loaded.key === key ? loaded : {};
}
