/**
 * What the browser keeps of the user's work. Each piece of work has an id, and is saved under that
 * alone, so that no link, example or file overwrites it. It is kept as a link, whose form lasts.
 */

import { Slot } from "../../../common/device/storage";
import { linkOfWork, readLink } from "../link";
import type { Work } from "./work";

const MOST_DRAFTS = 30;
/** Safari refuses a page that rewrites its address more than three times a second for long. */
const ADDRESS_DELAY_MS = 400;

interface Saved {
  id: string;
  link: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export interface Draft {
  id: string;
  work: Work;
  savedAt: number;
}

/** Newest first. */
const shelf = new Slot<Saved[]>("workbench/drafts");
const inThisTab = new Slot<Saved>("workbench/open", "sessionStorage");
let addressTimer: ReturnType<typeof setTimeout> | undefined;

export function newDraftId(): string {
  return Math.random().toString(36).slice(2);
}

function opened({ id, link, savedAt }: Saved): Draft[] {
  try {
    const work = readLink(link);
    return work ? [{ id, work, savedAt }] : [];
  } catch {
    // A newer release saved it, and can still open it.
    return [];
  }
}

export function drafts(): Draft[] {
  return (shelf.get() ?? []).flatMap(opened);
}

/** What this tab showed, if it has been reloaded. The address may lag behind that. */
export function reloadedDraft(): Draft | undefined {
  const saved = inThisTab.get();
  return saved && saved.id === history.state ? opened(saved)[0] : undefined;
}

/** Keeps a link that cannot be opened yet, so that the page's next start opens it. */
export function shelveLink(link: string): void {
  // An address that the page wrote itself is of work that it has saved already.
  if (history.state !== null) return;
  for (const { id, work } of opened({ id: newDraftId(), link, savedAt: 0 }))
    saveDraft(id, work, true);
}

/** Only what the user has written goes on the shelf, so that browsing examples pushes nothing off. */
export function saveDraft(id: string, work: Work, isWritten: boolean): void {
  const saved = { id, link: linkOfWork(work), savedAt: Date.now() };
  inThisTab.set(saved);
  const all = shelf.get() ?? [];
  const others = all.filter((other) => other.id !== id);
  if (work.source.rules.trim() !== "" && (isWritten || others.length < all.length))
    shelf.set([saved, ...others].slice(0, MOST_DRAFTS));

  const showAddress = (): void => history.replaceState(id, "", saved.link);
  clearTimeout(addressTimer);
  if (history.state !== id) showAddress();
  // By then the user may have gone to another link, which must not be overwritten.
  else addressTimer = setTimeout(() => history.state === id && showAddress(), ADDRESS_DELAY_MS);
}
