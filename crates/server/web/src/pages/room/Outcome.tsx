/** The end of a throw in a room: the chant, and then the game or what is wrong with it. */

import type { VNode } from "preact";
import { Chant } from "../../common/game/Chant";
import { Caught, isLie } from "../../common/game/check";
import { Game } from "../../common/game/Game";
import { Tally } from "../../common/game/Tally";
import { Checked, Replays } from "./Replays";
import type { Result } from "./use-result";
import type { Room } from "./use-room";

/** It outlasts the change of screen, so that its last word can fade over the result. */
export function RoomChant({ room: { view, showsAt } }: { room: Room }): VNode {
  const counted = view.games.map(({ throws }) => throws.filter(({ phase }) => phase === "done"));
  const isReplay = (counted.filter(({ length }) => length > 0).pop()?.length ?? 0) > 1;
  return <Chant end={showsAt} isReplay={isReplay} />;
}

interface OutcomeProps {
  room: Room;
  result: Result;
  isReplayDue: boolean;
  children: VNode | false;
}

export function Outcome({
  room,
  result: { game, last, found },
  isReplayDue,
  children,
}: OutcomeProps): VNode | null {
  if (!found) return null;
  if (isLie(found)) return <Caught lie={found} />;
  // Throws that are set aside in the next game have no place beside this one's result.
  const isLatest = room.view.games.every(
    (other) => other.number <= game.number || other.throws.length === 1,
  );
  const own = room.view.you === null ? [] : [room.view.you];
  return (
    <Game
      key={last}
      throws={found}
      decides={game.decides}
      isReplayDue={isReplayDue}
      own={own}
      notice={isLatest && <Replays room={room} throws={game.throws} />}
    >
      {game.number > 1 && <Tally scores={room.people} />}
      {children}
      <Checked room={room} />
    </Game>
  );
}
