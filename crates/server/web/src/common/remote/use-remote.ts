/** Moving the ceremony, alike from the desk, the keyboard and a clicker. */

import { useEffect, useState } from "preact/hooks";
import type { Host } from "../api/host";
import type { CeremonyView, Step } from "../api/wire";
import { type Hosted, restsOnHands } from "../hosting/page";

/** A press that has not arrived by then is dropped, rather than move the stage much later. */
const PRESS_MS = 6000;

export interface Controls {
  /** Each is missing where there is nowhere to go. */
  next: (() => void) | undefined;
  back: (() => void) | undefined;
  mute(): void;
  take(step: Step): void;
  /** Marks a winner absent or present, and announces who then has the prize. */
  mark(commitment: string, kind: "absent" | "present"): void;
  /** For a ceremony that plays by itself, and so waits out a lost connection. */
  moveOnFrom(step: number): void;
  error: unknown;
}

export function useRemote({ host, draw, view }: Hosted, ceremony: CeremonyView): Controls {
  const [error, setError] = useState<unknown>();
  const press = (work: (host: Host) => Promise<unknown>): void => {
    const pressing = new AbortController();
    setTimeout(() => pressing.abort(), PRESS_MS);
    work(host.until(pressing.signal)).then(() => setError(undefined), setError);
  };
  const take = (step: Step): void => press((host) => host.reveal(step, ceremony.step));
  const move = (step: Step | undefined): Controls["next"] => step && (() => take(step));
  return {
    next: move(restsOnHands({ draw, view }) ? { to: "end" } : forward(ceremony)),
    back: move(backward(ceremony)),
    mute: () => press((host) => host.changeLook({ muted: !view.look.muted })),
    take,
    mark: (commitment, kind) =>
      press((host) => host.remark(commitment, kind).then(() => host.reveal({ to: "reserve" }))),
    moveOnFrom: (step) => void host.reveal({ to: "next" }, step).catch(setError),
    error,
  };
}

/** Past the last beat come the result's pages, and then its other boards. */
function forward({ beat, following, boards, board, page, pages }: CeremonyView): Step | undefined {
  if (beat !== "result" || following) return { to: "next" };
  if (page + 1 < pages) return { to: "board", board, page: page + 1 };
  const later = boards[boards.indexOf(board) + 1];
  return later && { to: "board", board: later, page: 0 };
}

function backward({ beat, position, boards, board, page }: CeremonyView): Step | undefined {
  const earlier = boards[boards.indexOf(board) - 1];
  if (beat === "result" && page > 0) return { to: "board", board, page: page - 1 };
  if (beat === "result" && earlier) return { to: "board", board: earlier, page: 0 };
  return position > 0 ? { to: "back" } : undefined;
}

/** By step, on this page's clock. A view grows old, so only the first sight of it tells the time. */
const rollEnds = new Map<number, number>();

/** Whether the names are still rolling. The server keeps the time, so phones light up in step. */
export function useRolling({ step, roll_ms_left }: CeremonyView): boolean {
  if (!rollEnds.has(step)) rollEnds.set(step, performance.now() + roll_ms_left);
  const left = (rollEnds.get(step) ?? 0) - performance.now();
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => redraw({}), Math.ceil(left)) : undefined;
    return () => clearTimeout(timer);
  });
  return left > 0;
}
