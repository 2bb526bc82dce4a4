/** What a browser remembers. Later releases must go on reading these keys and shapes. */

import type { Opening, Terms } from "../protocol/terms";

/** Stands in until the page closes, where storage is blocked or full. */
const unsaved = new Map<string, unknown>();

export class Slot<T> {
  private readonly key: string;

  /** What is in `sessionStorage` is for this tab alone. */
  constructor(
    name: string,
    private readonly area: "localStorage" | "sessionStorage" = "localStorage",
  ) {
    this.key = `gunbai/${name}`;
  }

  get(): T | undefined {
    if (unsaved.has(this.key)) return unsaved.get(this.key) as T;
    try {
      return JSON.parse(globalThis[this.area].getItem(this.key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(value: T): void {
    try {
      globalThis[this.area].setItem(this.key, JSON.stringify(value));
      unsaved.delete(this.key);
    } catch {
      unsaved.set(this.key, value);
    }
  }

  /** Whether a reload would lose the value. */
  isFragile(): boolean {
    return unsaved.has(this.key);
  }
}

/** Someone who plays on this device, round after round. */
export interface Player {
  /** Empty until they have thrown. */
  name: string;
  /** An invitation's code, or a secret made up here. */
  pass: string;
}

export function savedPlayers(series: string): Slot<Player[]> {
  return new Slot(`players/${series}`);
}

/** The name that this device last threw under, to offer in another draw. */
export const lastName = new Slot<string>("name");

export interface SavedSeat extends Player {
  terms: Terms;
  /** Null for a listed seat. */
  opening: Opening | null;
  /** For a listed seat, what stands in for one in the routes. */
  commitment: string;
  /** 1 if left out. */
  tickets?: number;
}

export function savedSeats(draw: string): Slot<SavedSeat[]> {
  return new Slot(`seats/${draw}`);
}

export function openingSent({ commitment }: SavedSeat): Slot<boolean> {
  return new Slot(`sent/${commitment}`);
}

/** In format 2: the server has said that it has this seat, and must go on saying so. */
export function seatAccepted({ commitment }: SavedSeat): Slot<boolean> {
  return new Slot(`accepted/${commitment}`);
}

export interface SavedRoster {
  hash: string;
  /** Seen while the draw was locked. One first seen with the result could have been made to fit. */
  beforeResult: boolean;
  /** Seconds since 1970, by this device's clock. */
  savedAt?: number;
  /** This device was waiting for it, and it came only once drand's round was due. */
  cameLate?: boolean;
}

export function savedRoster(draw: string): Slot<SavedRoster> {
  return new Slot(`roster/${draw}`);
}

/** Saves `shown` if it is the first roster of this draw. False if an earlier one differs. */
export function acceptRoster(draw: string, shown: SavedRoster): boolean {
  const first = savedRoster(draw).get();
  if (first === undefined) savedRoster(draw).set(shown);
  return (first ?? shown).hash === shown.hash;
}

/** The dice, or the beacon's signature, that this device was shown. */
export function savedValue(draw: string): Slot<string> {
  return new Slot(`value/${draw}`);
}

/** Saves `shown` if it is the first value of this draw. False if an earlier one differs. */
export function acceptValue(draw: string, shown: string | null | undefined): boolean {
  const first = savedValue(draw).get();
  if (shown && !first) savedValue(draw).set(shown);
  return !shown || !first || shown === first;
}

export const serverKey = new Slot<string>("key");

/** The desk's token. */
export function hostToken(series: string): Slot<string> {
  return new Slot(`token/${series}`);
}

export function remoteToken(series: string): Slot<string> {
  return new Slot(`remote-token/${series}`);
}

/** Set for good once the server has shown this seat a false roster. */
export function doubted({ commitment }: SavedSeat): Slot<boolean> {
  return new Slot(`doubted/${commitment}`);
}
