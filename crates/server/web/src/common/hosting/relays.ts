/** The host's pages ask drand's relays too, for a server that has no internet. */

import { useEffect } from "preact/hooks";
import { sleep } from "../api/request";
import type { Chain } from "../protocol/chain";
import { valueDue } from "../sealing/schedule";
import type { Hosted } from "./page";

export interface Round {
  round: number;
  signature: string;
}

/** The lock waits no longer than this for the relays. */
const LATEST_MS = 1500;
const ROUND_MS = 8000;
/** A server that has internet needs no longer than this, and then no relay hears from a page. */
const HEAD_START_MS = 1500;
const RETRY_MS = { first: 1000, longest: 15_000 } as const;

/** Whatever is no round counts as no answer. */
async function ask(
  relay: string,
  round: number | "latest",
  patience: number,
): Promise<Round | undefined> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const options = { cache: "no-store", signal: controller.signal } as const;
    const reply: Round = await (await fetch(`${relay}/public/${round}`, options)).json();
    const isRound = Number.isSafeInteger(reply.round) && /^[0-9a-f]{96}$/.test(reply.signature);
    return isRound ? { round: reply.round, signature: reply.signature } : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** The latest round that a relay can prove, which keeps a slow clock from naming one that is out. */
export async function latestRound(chain: Chain, relays: string[]): Promise<Round | undefined> {
  const replies = await Promise.all(relays.map((relay) => ask(relay, "latest", LATEST_MS)));
  const rounds = replies.flatMap((reply) => reply ?? []).sort((a, b) => b.round - a.round);
  if (rounds.length === 0) return undefined;
  const { isSigned } = await import("../protocol/signature");
  return rounds.find(({ round, signature }) => isSigned(chain, round, signature));
}

/** While the draw waits for its round, fetches that for the server, which checks it. */
export function useRelays({ host, draw, view }: Hosted): void {
  const { beacon_round: round, locked_at } = view.sealing;
  const due = view.phase === "locked" && valueDue(draw, view.sealing);
  useEffect(() => {
    let isWanted = true;
    const bring = async (relay: string, round: number, due: number): Promise<void> => {
      const lag = Math.max(0, 1000 * (locked_at ?? 0) - Date.now());
      // In short steps, since a timer stands still while a laptop sleeps.
      while (isWanted && Date.now() + lag < 1000 * due + HEAD_START_MS) await sleep(500);
      for (
        let pause: number = RETRY_MS.first;
        isWanted;
        pause = Math.min(1.5 * pause, RETRY_MS.longest)
      ) {
        const reply = await ask(relay, round, ROUND_MS);
        // A false signature is refused, and the relay is asked again.
        if (reply) await host.giveValue({ value: reply.signature }).catch(() => {});
        await sleep(pause);
      }
    };
    if (round && due) for (const relay of view.relays) bring(relay, round, due);
    return () => {
      isWanted = false;
    };
  }, [due]);
}
