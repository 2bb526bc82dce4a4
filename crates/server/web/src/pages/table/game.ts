/** The one-screen game, as it is kept between visits. */

import { isNumber } from "../../common/lists/cells";
import { readList } from "../../common/lists/list";
import { INFINITE_HANDS } from "../../common/protocol/janken";

export interface Player {
  name: string;
  /** As typed or picked; empty until then. */
  hand: string;
}

export interface Game {
  hands: string;
  players: Player[];
  /** Hides what was picked, so that a later player cannot answer it. */
  secret: boolean;
}

export const NEW_PLAYER: Player = { name: "", hand: "" };

export const NEW_GAME: Game = {
  hands: `${INFINITE_HANDS}`,
  players: [NEW_PLAYER, NEW_PLAYER, NEW_PLAYER],
  secret: false,
};

/** Undefined unless `text` is one of the hands. */
export function readHand(hands: bigint, text: string): bigint | undefined {
  const digits = text.normalize("NFKC").replace(/[\s,]/g, "");
  return /^\d+$/.test(digits) && BigInt(digits) < hands ? BigInt(digits) : undefined;
}

/** The same game on another wheel, with each hand kept as near its old position as can be. */
export function withHands(game: Game, hands: bigint): Game {
  const old = BigInt(game.hands);
  const players = game.players.map((player) => {
    const hand = readHand(old, player.hand);
    return hand === undefined
      ? player
      : { ...player, hand: `${((hand * hands + old / 2n) / old) % hands}` };
  });
  return { ...game, hands: `${hands}`, players };
}

/** A pasted list fills the places from `at` on that are empty, and adds more. A number after a name is a hand. */
export function withPasted(players: Player[], at: number, text: string): Player[] {
  const { rows, roles, header } = readList({ text });
  const pasted = rows.flatMap(({ invitee, cells }) => {
    const column =
      header >= 0
        ? rows[header]?.cells.findIndex((cell) => /^(hand|手)$/i.test(cell))
        : roles.lastIndexOf("name") + 1;
    const hand = cells[column ?? -1] ?? "";
    return invitee ? { name: invitee.name, hand: isNumber(hand) ? hand : "" } : [];
  });
  const isUsed = ({ name, hand }: Player): boolean => name !== "" || hand !== "";
  return [
    ...players.slice(0, at),
    ...players.slice(at, at + 1).filter(isUsed),
    ...pasted,
    ...players.slice(at + 1).filter(isUsed),
  ];
}
