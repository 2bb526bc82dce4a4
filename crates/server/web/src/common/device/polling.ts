/**
 * A browser gives all its tabs six connections to a server, and each long poll holds one. So of the
 * tabs with one role, only the last that was used holds its polls. The others ask now and then.
 */

import type { Poll } from "../api/routes";
import { randomSalt } from "../protocol/random";
import { Slot } from "./storage";

/**
 * The pause between a tab's glances. A hall of guests has thousands of forgotten tabs, so while
 * those are hidden they ask no more often than a long poll would.
 */
const GLANCE_MS = { usual: 500, forgotten: 25_000 } as const;

/**
 * `opening/…` is for the seats of one round in format 1. Those must hear of the lock within
 * seconds, and a browser slows the timers of a hidden tab, so each such round has its own poll.
 */
type Role = "screen" | "host" | "verify" | "play" | `opening/${string}`;

export type SharedPoll = <T>(poll: Poll, ask: (poll: Poll) => Promise<T>) => Promise<T>;

const polls = new Map<Role, SharedPoll>();

export function sharedPoll(role: Role): SharedPoll {
  const poll = polls.get(role) ?? share(role);
  polls.set(role, poll);
  return poll;
}

function share(role: Role): SharedPoll {
  const [holder, tab] = [new Slot<string>(`polling/${role}`), randomSalt()];
  const isHolder = (): boolean => holder.get() === tab;
  let wake = (): void => {};
  const claim = (): void => {
    if (document.hidden) return;
    holder.set(tab);
    wake();
  };
  claim();
  addEventListener("focus", claim);
  document.addEventListener("visibilitychange", claim);
  addEventListener("pagehide", () => isHolder() && holder.set(""));

  return async (poll, ask) => {
    if (poll.after === undefined || poll.signal?.aborted) return ask(poll);
    if (!holder.get()) holder.set(tab);
    const holding = new AbortController();
    const letGo = (): void => holding.abort();
    const letGoIfClaimed = (): void => void (isHolder() || letGo());
    addEventListener("storage", letGoIfClaimed);
    poll.signal?.addEventListener("abort", letGo);
    try {
      if (isHolder()) return await ask({ ...poll, signal: holding.signal });
    } catch (error) {
      if (!holding.signal.aborted || poll.signal?.aborted) throw error;
    } finally {
      removeEventListener("storage", letGoIfClaimed);
      poll.signal?.removeEventListener("abort", letGo);
    }
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, GLANCE_MS[role === "play" && document.hidden ? "forgotten" : "usual"]);
    });
    return ask({ signal: poll.signal });
  };
}
