/** The rule of many-handed janken: the twin of the crate gunbai-janken. */

export const INFINITE_HANDS = 2_000_000_000_003n;

interface Standing {
  /** The index among the throws. */
  player: number;
  place: number;
  score: bigint;
}

/** What `hand` earns against `other`. */
export function points(hands: bigint, hand: bigint, other: bigint): bigint {
  const reach = hands / 2n;
  return ((hand - other + reach + hands) % hands) - reach;
}

export function ascending<T extends bigint | string>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Every player, by place and then in the order of the throws, in O(n log n). */
export function rank(hands: bigint, throws: bigint[]): Standing[] {
  const scores = scoreEach(hands, [...new Set(throws)].sort(ascending));
  const standings = throws
    .map((hand, player) => ({ player, place: 0, score: scores.get(hand) ?? 0n }))
    .sort((a, b) => ascending(b.score, a.score));
  standings.forEach((standing, index) => {
    const above = standings[index - 1];
    standing.place = above?.score === standing.score ? above.place : index + 1;
  });
  return standings;
}

/** Against `y`, `x` earns `x - y`, corrected by one circle if they are over half a circle apart. */
function scoreEach(hands: bigint, thrown: bigint[]): Map<bigint, bigint> {
  const reach = hands / 2n;
  const total = thrown.reduce((sum, hand) => sum + hand, 0n);
  const scores = new Map<bigint, bigint>();
  let farBelow = 0;
  let notFarAbove = 0;
  for (const hand of thrown) {
    while ((thrown[farBelow] ?? hand) + reach < hand) farBelow++;
    while ((thrown[notFarAbove] ?? 2n * hands) <= hand + reach) notFarAbove++;
    const wraps = BigInt(thrown.length - notFarAbove - farBelow);
    scores.set(hand, BigInt(thrown.length) * hand - total + wraps * hands);
  }
  return scores;
}

/** The chance that some of `players`, throwing at random, share a place. */
export function sharedPlaceChance(hands: bigint, players: number): number {
  if (players >= hands) return 1;
  let lnAllDiffer = 0;
  for (let taken = 1; taken < players; taken++) lnAllDiffer += Math.log1p(-taken / Number(hands));
  return 0 - Math.expm1(lnAllDiffer);
}

/** Whether only one hand was thrown, or every hand was, so that all share place 1. */
export function standOff(hands: bigint, throws: bigint[]): "sameHand" | "everyHand" | undefined {
  const distinct = BigInt(new Set(throws).size);
  if (throws.length > 1 && distinct === 1n) return "sameHand";
  return distinct === hands ? "everyHand" : undefined;
}
