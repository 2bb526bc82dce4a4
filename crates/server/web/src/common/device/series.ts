/** The way back into a series when the host deletes one of its rounds. */

import { Refused } from "../api/request";
import { getWhereabouts } from "../api/routes";

/** The latest round of its series, if `error` says that a round is deleted and others remain. */
export async function roundInstead(error: unknown): Promise<string | undefined> {
  if (!(error instanceof Refused && "series" in error.refusal)) return undefined;
  return getWhereabouts(error.refusal.series, undefined).then(
    ({ round }) => round,
    () => undefined,
  );
}
