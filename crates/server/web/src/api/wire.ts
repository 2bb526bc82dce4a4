// Generated from wire.rs by `UPDATE_WIRE=1 cargo test -p gunbai-server`.

import type { Mode, Prize } from "../protocol/terms";

export type Acknowledged = { phase: Phase, };

export type Arrival = { name: string, commitment: string, };

export type CreatedDraw = { id: string, terms: string, host_token: string, code: string, join_url: string, };

export type DrawView = { id: string, title: string, hands: string, mode: Mode, opening_seconds: number, prizes: Prize[], terms: string, phase: Phase, seat_count: number, };

export type FoundDraw = { id: string, };

export type NewDraw = { title: string, hands?: string, mode?: Mode, opening_seconds?: number, prizes?: Prize[], };

export type NewOpening = { hand: string, salt: string, };

export type NewSeat = { name: string, commitment: string, };

export type Phase = "open" | "locked" | "done" | "void";

export type Refusal = { "error": "bad_request", } | { "error": "too_large" } | { "error": "wrong_key" } | { "error": "wrong_token" } | { "error": "no_such_route" } | { "error": "wrong_method" } | { "error": "no_such_draw" } | { "error": "no_such_seat" } | { "error": "seat_removed" } | { "error": "commitment_taken" } | { "error": "draw_full" } | { "error": "no_seats" } | { "error": "already_locked" } | { "error": "not_locked" } | { "error": "wrong_opening" } | { "error": "opening_ended" } | { "error": "not_done" } | { "error": "void" } | { "error": "storage" };

export type ScreenView = {
/**
 * Grows with every change to the draw.
 */
revision: number, phase: Phase, seat_count: number, opened_count: number,
/**
 * The latest to join, oldest first.
 */
arrivals: Array<Arrival>, roster: string | null,
/**
 * Relative, because the two machines' clocks may differ.
 */
opening_ms_left: number | null, code: string,
/**
 * Where the code is typed.
 */
code_url: string, join_url: string,
/**
 * False if those links lead nowhere on another device.
 */
reachable: boolean, };

export type SeatProof = { seat: number, seat_count: number, roster: string, proof: string[], };

export type SeatResult = { place: number,
/**
 * How many other seats have the same place.
 */
shared_with: number,
/**
 * The hand that counted.
 */
hand: string | null, score: string | null, prize: string | null,
/**
 * Whether this seat's opening was counted.
 */
opened: boolean, unopened_count: number, };

export type SeatView = { "phase": "open" } | { "phase": "locked" } & SeatProof | { "phase": "done", seat: number, seat_count: number, roster: string, proof: string[], place: number,
/**
 * How many other seats have the same place.
 */
shared_with: number,
/**
 * The hand that counted.
 */
hand: string | null, score: string | null, prize: string | null,
/**
 * Whether this seat's opening was counted.
 */
opened: boolean, unopened_count: number, } | { "phase": "void" } & SeatProof;
