/** From a game's throws to its order: the twin of the rules of a room in gunbai-evening. */

import type { Decides } from "../api/wire";
import { rank } from "../protocol/janken";

export interface Entrant {
  /** Tells players apart in every throw of a game, since names may repeat. */
  id: number;
  name: string;
  hand: bigint;
}

export interface Throw {
  hands: bigint;
  entrants: Entrant[];
}

export interface Ranked extends Entrant {
  place: number;
}

/** Those who share a place in a game. */
export interface Place {
  players: Entrant[];
  /** They missed a replay of their tie, and so go last in it for good. */
  hasMissed: boolean;
}

export function ranked({ hands, entrants }: Throw): Ranked[] {
  const throws = entrants.map(({ hand }) => hand);
  return rank(hands, throws).map(({ player, place }) => ({
    ...(entrants[player] as Entrant),
    place,
  }));
}

/**
 * From the best. Each throw after the first replays one tie. Undefined if one has a player who was
 * not in that tie.
 */
export function placesOf([first, ...replays]: Throw[]): Place[] | undefined {
  const places = first ? placesIn(first) : [];
  for (const replay of replays) {
    const isIn = ({ players }: Place, { id, name }: Entrant): boolean =>
      players.some((tied) => tied.id === id && tied.name === name);
    const at = places.findIndex((place) => replay.entrants.every((one) => isIn(place, one)));
    const tie = places[at];
    if (!tie || !isTie(tie)) return undefined;
    const players = tie.players.filter(({ id }) => !replay.entrants.some((one) => one.id === id));
    const missing = players.length > 0 ? [{ players, hasMissed: true }] : [];
    places.splice(at, 1, ...placesIn(replay), ...missing);
  }
  return places;
}

/** The shared places that matter, best first. */
export function tiesOf(places: Place[], decides: Decides): Place[] {
  const thatMatter = { winner: places.slice(0, 1), loser: places.slice(-1), order: places };
  return thatMatter[decides].filter(isTie);
}

/** How many players come before `place`. */
export function aheadOf(places: Place[], place: Place): number {
  return places
    .slice(0, places.indexOf(place))
    .reduce((sum, { players }) => sum + players.length, 0);
}

/** Its loser if it decides one, and else its winner. */
export function namedBy(places: Place[], decides: Decides): Entrant[] {
  return places[decides === "loser" ? places.length - 1 : 0]?.players ?? [];
}

function isTie({ players, hasMissed }: Place): boolean {
  return players.length > 1 && !hasMissed;
}

function placesIn(thrown: Throw): Place[] {
  const places = new Map<number, Entrant[]>();
  for (const player of ranked(thrown)) {
    if (!places.get(player.place)?.push(player)) places.set(player.place, [player]);
  }
  return [...places.values()].map((players) => ({ players, hasMissed: false }));
}
