import { type Call, insist, send } from "./request";
import type {
  Acknowledged,
  CreatedDraw,
  DrawView,
  FoundDraw,
  NewDraw,
  NewOpening,
  NewSeat,
  Phase,
  ScreenView,
  SeatView,
} from "./wire";

async function call<Reply>(request: Call): Promise<Reply> {
  return JSON.parse(await insist(request));
}

function drawPath(id: string, rest = ""): string {
  return `draws/${encodeURIComponent(id)}${rest}`;
}

export function checkKey(key: string): Promise<object> {
  return call({ path: "key", secret: key });
}

/** Sent only once, since a repeat would create a second draw. */
export async function createDraw(key: string, body: NewDraw): Promise<CreatedDraw> {
  return JSON.parse(await send({ path: "draws", method: "POST", secret: key, body }));
}

export function findDraw(code: string): Promise<FoundDraw> {
  return call({ path: `codes/${code}` });
}

export function getDraw(id: string): Promise<DrawView> {
  return call({ path: drawPath(id) });
}

export function getScreen(id: string, token: string, after?: number): Promise<ScreenView> {
  return call({ path: drawPath(id, "/screen"), secret: token, after });
}

export function lock(id: string, token: string): Promise<Acknowledged> {
  return call({ path: drawPath(id, "/lock"), method: "POST", secret: token });
}

export function join(id: string, body: NewSeat): Promise<Acknowledged> {
  return call({ path: drawPath(id, "/seats"), method: "POST", body });
}

export function getSeat(id: string, commitment: string, after?: Phase): Promise<SeatView> {
  return call({ path: drawPath(id, `/seats/${commitment}`), after });
}

export function open(id: string, commitment: string, body: NewOpening): Promise<Acknowledged> {
  return call({ path: drawPath(id, `/seats/${commitment}/opening`), method: "POST", body });
}

export function getTranscript(id: string): Promise<string> {
  return insist({ path: drawPath(id, "/transcript"), isLarge: true });
}

export function transcriptUrl(id: string): string {
  return `api/${drawPath(id, "/transcript")}`;
}

/** The query makes the browser fetch it anew when the join link changes. */
export function qrCodeUrl(id: string, joinUrl: string): string {
  return `api/${drawPath(id, "/qr.svg")}?for=${encodeURIComponent(joinUrl)}`;
}
