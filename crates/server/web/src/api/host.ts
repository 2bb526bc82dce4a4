/** The routes that take the server's key, or a draw's host token. */

import { ask, type Call, drawPath, send } from "./request";
import type { Poll } from "./routes";
import type {
  Acknowledged,
  CreatedDraw,
  HostToken,
  Invitations,
  NewDraw,
  NewInvitations,
  NewRemark,
  NewRound,
  PastDraws,
  RemarkKind,
  ScreenView,
  SeatList,
} from "./wire";

/** For a write whose repeat would make a second of something. */
async function postOnce<Reply>(call: Call): Promise<Reply> {
  return JSON.parse(await send({ ...call, method: "POST" }));
}

export function createDraw(key: string, body: NewDraw): Promise<CreatedDraw> {
  return postOnce({ path: "draws", secret: key, body });
}

export function getPastDraws(key: string, before?: string): Promise<PastDraws> {
  return ask({ path: "draws", secret: key, query: { before } });
}

export async function hostWithKey(key: string, id: string): Promise<Host> {
  const reply = await ask<HostToken>({ path: drawPath(id, "/host-token"), secret: key });
  return new Host(id, reply.host_token);
}

/** Whoever holds a draw's token. */
export class Host {
  constructor(
    readonly id: string,
    readonly token: string,
  ) {}

  getScreen(poll: Poll = {}): Promise<ScreenView> {
    return ask({ ...this.at("/screen"), ...poll });
  }

  findSeats(name: string): Promise<SeatList> {
    return ask({ ...this.at("/seats"), query: { name } });
  }

  removeSeat(commitment: string): Promise<Acknowledged> {
    return ask({ ...this.at(`/seats/${commitment}`), method: "DELETE" });
  }

  lock(): Promise<Acknowledged> {
    return ask({ ...this.at("/lock"), method: "POST" });
  }

  remark(commitment: string, kind: RemarkKind): Promise<Acknowledged> {
    const body: NewRemark = { kind };
    return ask({ ...this.at(`/seats/${commitment}/remarks`), method: "POST", body });
  }

  getInvitations(): Promise<Invitations> {
    return ask(this.at("/invitations"));
  }

  invite(names: string[]): Promise<Invitations> {
    return postOnce({ ...this.at("/invitations"), body: { names } satisfies NewInvitations });
  }

  playAgain(body: NewRound): Promise<CreatedDraw> {
    return postOnce({ ...this.at("/next"), body });
  }

  /** With any later rounds. */
  deleteDraw(): Promise<object> {
    return ask({ ...this.at(""), method: "DELETE", query: { with_later: "true" } });
  }

  private at(rest: string): Call {
    return { path: drawPath(this.id, rest), secret: this.token };
  }
}
