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
  const scoreOf = scorer(hands, [...new Set(throws)].sort(ascending));
  const standings = throws
    .map((hand, player) => ({ player, place: 0, score: scoreOf(hand) }))
    .sort((a, b) => ascending(b.score, a.score));
  standings.forEach((standing, index) => {
    const above = standings[index - 1];
    standing.place = above?.score === standing.score ? above.place : index + 1;
  });
  return standings;
}

/**
 * Scores a hand against the ascending, distinct hands `thrown`, in O(log n). Against `y`, `x` earns
 * `x - y`, corrected by one circle if they are over half a circle apart.
 */
export function scorer(hands: bigint, thrown: bigint[] | BigUint64Array): (hand: bigint) => bigint {
  const [reach, count] = [hands / 2n, BigInt(thrown.length)];
  let total = 0n;
  for (const hand of thrown) total += hand;
  const countBelow = (bound: bigint): number => {
    let [low, high] = [0, thrown.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((thrown[middle] as bigint) < bound) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return (hand) => {
    // A hand in the lower half has only hands far above it, and one in the upper only far below.
    const wraps =
      hand < reach ? thrown.length - countBelow(hand + reach + 1n) : -countBelow(hand - reach);
    return count * hand - total + BigInt(wraps) * hands;
  };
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
  if (distinct === 1n) return "sameHand";
  return distinct === hands ? "everyHand" : undefined;
}
