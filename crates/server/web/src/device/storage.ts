/** What a browser remembers. Later releases must go on reading these keys and shapes. */

import type { Opening, Terms } from "../protocol/terms";

/** Stands in until the page closes, where storage is blocked or full. */
const unsaved = new Map<string, unknown>();

export class Slot<T> {
  private readonly key: string;

  constructor(name: string) {
    this.key = `gunbai/${name}`;
  }

  get(): T | undefined {
    if (unsaved.has(this.key)) return unsaved.get(this.key) as T;
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(value: T): void {
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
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

export interface SavedSeat {
  terms: Terms;
  name: string;
  opening: Opening;
  openingSent: boolean;
}

export function savedSeat(draw: string): Slot<SavedSeat> {
  return new Slot(`seat/${draw}`);
}

export interface SavedRoster {
  hash: string;
  /** Seen while the draw was locked. One first seen with the result could have been made to fit. */
  beforeResult: boolean;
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

export function hostToken(draw: string): Slot<string> {
  return new Slot(`token/${draw}`);
}
