/** The routes of a room that only its page uses. */

import { ask, drawPath } from "../../common/api/request";
import type { Poll } from "../../common/api/routes";
import type { Acknowledged, RoomAct, RoomView } from "../../common/api/wire";

export function getRoom(id: string, pass: string, poll: Poll): Promise<RoomView> {
  return ask({ path: drawPath(id, "/room"), secret: pass, ...poll });
}

/** `secret` is a player's pass, or the starter's token. */
export function act(round: string, secret: string, body: RoomAct): Promise<Acknowledged> {
  return ask({ path: drawPath(round, "/room"), method: "POST", secret, body });
}
