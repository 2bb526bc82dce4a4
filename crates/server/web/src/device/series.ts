/** The way back into a series when the host deletes one of its rounds. */

import { isRefusal } from "../api/request";
import { getDraw, getNews } from "../api/routes";
import type { DrawView } from "../api/wire";
import { Slot } from "./storage";

function seriesOf(draw: string): Slot<string> {
  return new Slot(`series/${draw}`);
}

export async function loadRound(id: string): Promise<DrawView> {
  const draw = await getDraw(id);
  if (draw.series !== id) seriesOf(id).set(draw.series);
  return draw;
}

/** The round to go to, if `error` says that round `id` is deleted and others of its series remain. */
export async function roundInstead(id: string, error: unknown): Promise<string | undefined> {
  const first = seriesOf(id).get();
  if (!first || !isRefusal(error, "no_such_draw")) return undefined;
  return getNews(first, {}).then(
    ({ next }) => next ?? first,
    () => undefined,
  );
}
