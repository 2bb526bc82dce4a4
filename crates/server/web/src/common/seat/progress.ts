/** How far one seat has come, from its throw to its result. */

import { isRefusal, type RefusalCode } from "../api/request";
import type { Sealing, SeatProof, SeatResult, Winner } from "../api/wire";
import type { SavedSeat } from "../device/storage";

export type Progress =
  | { step: "joining" }
  /** `namesake` is its holder's number, if the name could be taken for another's. */
  | { step: "waiting"; namesake: number | null }
  | { step: "opening" }
  | { step: "sealing"; sealing: Sealing }
  /** The ceremony has not come to this seat, or has yet to announce a change of its prize. */
  | { step: "held"; showsAt: number }
  /** Nothing of the result may be shown before `showsAt`, on this device's clock. */
  | {
      step: "done";
      result: SeatProof & SeatResult;
      showsAt: number;
      winner: Winner | null | undefined;
      uncounted: boolean;
    }
  | { step: "void"; uncounted: boolean; sealing: Sealing | undefined }
  | { step: "falseRoster" }
  | { step: "failed"; error: unknown };

export interface Followed {
  seat: SavedSeat;
  progress: Progress;
}

export const JOINING: Progress = { step: "joining" };

export function isUnderWay({ step }: Progress): boolean {
  return ["joining", "waiting", "opening", "sealing", "held"].includes(step);
}

export function wasRefused(progress: Progress, code: RefusalCode): boolean {
  return progress.step === "failed" && isRefusal(progress.error, code);
}
