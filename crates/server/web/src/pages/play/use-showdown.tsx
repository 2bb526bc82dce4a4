/** What a phone shows of a classic draw beside its own place. That code is fetched only for such a draw. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sleep } from "../../common/api/request";
import type { DrawView } from "../../common/api/wire";
import { modeOf } from "../../common/protocol/terms";
import type { Followed } from "../../common/seat/progress";
import { useRefreshed } from "../../common/ui/use-loaded";
import type * as Code from "./Showdown";

/** A larger hall's transcript is too much for its network to send to every phone unasked. */
const MOST_UNASKED = 200;
const RETRY_MS = 2000;

interface Shown {
  game?: VNode;
  /** In place of the result, which the server got wrong. */
  lie?: VNode;
}

export function useShowdown(draw: DrawView, followed: Followed[]): Shown {
  const [code, setCode] = useState<typeof Code>();
  const [isAsked, setIsAsked] = useState(false);
  const isClassic = modeOf(draw) === "classic";
  // While the phone waits, so that a whole hall does not ask for it during the countdown.
  useEffect(() => {
    const load = (): Promise<void> =>
      import("./Showdown").then(setCode, () => sleep(RETRY_MS).then(load));
    if (isClassic) load();
  }, []);
  const results = followed.flatMap(({ seat, progress }) =>
    progress.step === "done" ? [{ ...progress, seat }] : [],
  );
  const [first] = results;
  // In a held ceremony, a seat that has been named still cannot see the others.
  const isPublic = first && (first.winner || first.result.stand_off);
  const isWanted = code && isPublic && (isAsked || first.result.seat_count <= MOST_UNASKED);
  const { value } = useRefreshed(isWanted && JSON.stringify(results), async () =>
    isWanted ? code.workOut(draw.id, results) : undefined,
  );
  if (!code || !first || !isPublic) return {};
  if (value && "about" in value) return { lie: <code.Caught lie={value} /> };
  const onAsk = isWanted ? undefined : (): void => setIsAsked(true);
  return { game: <code.Showdown whole={value} own={first} onAsk={onAsk} /> };
}
