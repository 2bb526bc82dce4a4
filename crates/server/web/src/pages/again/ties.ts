/** The ties that could be replayed from a round: its own, and those of the rounds behind it. */

import { getRecord } from "../../common/api/routes";
import type { RoundBrief, Tie } from "../../common/api/wire";

export interface OpenTie extends Tie {
  round: RoundBrief;
}

/** Those that decide something come first. */
export async function openTies(id: string, rounds: RoundBrief[]): Promise<OpenTie[]> {
  const ties: OpenTie[] = [];
  for (let at: string | undefined = id; at; ) {
    const round = rounds.find((one) => one.id === at);
    const found = round?.phase === "done" ? (await getRecord(round.id)).ties : [];
    ties.push(...found.flatMap((tie) => (round && tie.can_replay ? { ...tie, round } : [])));
    at = round?.tie_of?.id;
  }
  return ties.sort((a, b) => Number(b.decides) - Number(a.decides));
}
