/** A round as this device knows it. It holds one long poll: its seats', or else the news. */

import { useEffect, useState } from "preact/hooks";
import { getNews } from "../../shared/api/routes";
import type { DrawView, News, Phase, Sealing } from "../../shared/api/wire";
import type { SavedSeat } from "../../shared/device/storage";
import type { Loaded } from "../../shared/ui/use-loaded";
import { follow, isUnderWay, type Progress } from "./follow";

export interface Followed {
  seat: SavedSeat;
  progress: Progress;
}

export interface Round {
  phase: Phase;
  /** The latest that was heard. */
  news: News | undefined;
  followed: Followed[];
  /** Current only while no seat is under way. */
  sealing: Sealing | undefined;
  error: unknown;
}

export function useRound(draw: DrawView, seats: SavedSeat[]): Round {
  const [steps, setSteps] = useState<Record<string, Progress>>({});
  const followed = seats.map(
    (seat): Followed => ({ seat, progress: steps[seat.commitment] ?? { step: "joining" } }),
  );
  const { value: news, error } = useNews(draw.id, !followed.some((f) => isUnderWay(f.progress)));
  // News can change a result, when a prize passes down.
  useEffect(() => {
    const following = new AbortController();
    const report = ({ commitment }: SavedSeat, progress: Progress): void =>
      setSteps((steps) => ({ ...steps, [commitment]: progress }));
    follow(seats, report, following.signal);
    return () => following.abort();
  }, [seats.map(({ commitment }) => commitment).join(), news?.revision]);

  const { phase } = news ?? draw;
  const sawLock = followed.some(({ progress: { step } }) => !STEPS_WHILE_OPEN.includes(step));
  const sealing = news?.sealing ?? ("source" in draw ? draw : undefined);
  return { followed, sealing, phase: phase === "open" && sawLock ? "locked" : phase, news, error };
}

const STEPS_WHILE_OPEN: Progress["step"][] = ["joining", "waiting", "failed"];

function useNews(draw: string, isWanted: boolean): Loaded<News> {
  const [news, setNews] = useState<Loaded<News>>({});
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const listen = async (): Promise<void> => {
      for (let after: number | undefined; isWanted; ) {
        const value = await getNews(draw, { after, signal });
        setNews({ value });
        after = value.revision;
      }
    };
    listen().catch((error: unknown) => signal.aborted || setNews({ error }));
    return () => listening.abort();
  }, [isWanted]);
  return news;
}
