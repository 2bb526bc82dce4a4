/** The game on one phone, as it is kept between visits, and each step of it. */

import type { Decides } from "../../common/api/wire";
import { namedBy, placesOf, type Throw, tiesOf } from "../../common/game/outcome";
import { INFINITE_HANDS } from "../../common/protocol/janken";
import { NEW_PLAYER, type Player, readHand } from "./players";

/** Hands, by their players' indices. */
type Picked = Record<number, string>;

export interface Game {
  hands: string;
  decides: Decides;
  players: Player[];
  /** Without it, hands can be typed beside the names, as when they were thrown with fingers. */
  secret: boolean;
  stage: "setUp" | "picking" | "result";
  /** For the throw that is under way. */
  picked: Picked;
  /** Those of this game that are over. Each after the first replays a tie. */
  throws: { hands: string; picked: Picked }[];
  /** How many games have been started. */
  count: number;
}

export const NEW_GAME: Game = {
  hands: `${INFINITE_HANDS}`,
  decides: "loser",
  players: [NEW_PLAYER, NEW_PLAYER, NEW_PLAYER],
  secret: true,
  stage: "setUp",
  picked: {},
  throws: [],
  count: 0,
};

export function throwsOf({ throws }: Game, nameOf: (index: number) => string = String): Throw[] {
  return throws.map(({ hands, picked }) => ({
    hands: BigInt(hands),
    entrants: Object.entries(picked).map(([index, hand]) => ({
      id: Number(index),
      name: nameOf(Number(index)),
      hand: BigInt(hand),
    })),
  }));
}

/** Those who throw next in this game. Nobody, once it is settled. */
export function throwers(game: Game): number[] {
  if (game.throws.length === 0) return game.players.map((_, index) => index);
  const [tie] = tiesOf(placesOf(throwsOf(game)) ?? [], game.decides);
  return tie?.players.map(({ id }) => id) ?? [];
}

export function yetToPick(game: Game): number[] {
  return throwers(game).filter((index) => game.picked[index] === undefined);
}

/** A new game, with any hands that were typed. */
export function started(game: Game): Game {
  const typed = game.players.flatMap(({ hand }, index) => {
    const read = game.secret ? undefined : readHand(BigInt(game.hands), hand);
    return read === undefined ? [] : [[index, `${read}`]];
  });
  const picked = Object.fromEntries(typed);
  return { ...game, stage: "picking", picked, throws: [], count: game.count + 1 };
}

/** From a result: the replay of its tie, or else a new game. */
export function continued(game: Game): Game {
  const isSettled = throwers(game).length === 0;
  return { ...(isSettled ? started(game) : game), stage: "picking", picked: {} };
}

export function withHand(game: Game, index: number, hand: bigint): Game {
  return { ...game, picked: { ...game.picked, [index]: `${hand}` } };
}

/** Once all have picked. */
export function revealed(game: Game): Game {
  const { hands, picked, decides } = game;
  const next: Game = {
    ...game,
    stage: "result",
    picked: {},
    throws: [...game.throws, { hands, picked }],
  };
  if (throwers(next).length > 0) return next;
  const named = namedBy(placesOf(throwsOf(next)) ?? [], decides);
  const column = decides === "loser" ? "losses" : "wins";
  const players = game.players.map((player, index) =>
    named.some(({ id }) => id === index)
      ? { ...player, [column]: (player[column] ?? 0) + 1 }
      : player,
  );
  return { ...next, players };
}
