/**
 * A browser gives all its tabs six connections to a server, and each long poll holds one. So of the
 * tabs with one role, only the last that was used holds its polls. The others ask now and then.
 */

import { sleep } from "../api/request";
import type { Poll } from "../api/routes";
import { randomSalt } from "../protocol/random";
import { Slot } from "./storage";

const GLANCE_MS = 500;

export type SharedPoll = <T>(after: number, ask: (poll: Poll) => Promise<T>) => Promise<T>;

export function sharedPoll(role: "screen" | "host" | "verify"): SharedPoll {
  const [holder, tab] = [new Slot<string>(`polling/${role}`), randomSalt()];
  let holding = new AbortController();
  const claim = (): void => void (document.hidden || holder.set(tab));
  const isHolder = (): boolean => holder.get() === tab;
  claim();
  addEventListener("focus", claim);
  document.addEventListener("visibilitychange", claim);
  addEventListener("pagehide", () => isHolder() && holder.set(""));
  addEventListener("storage", () => isHolder() || holding.abort());

  return async (after, ask) => {
    if (!holder.get()) claim();
    holding = new AbortController();
    const { signal } = holding;
    try {
      if (isHolder()) return await ask({ after, signal });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    await sleep(GLANCE_MS);
    return ask({});
  };
}
