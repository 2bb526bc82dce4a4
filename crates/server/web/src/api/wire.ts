// Generated from src/wire/ by `UPDATE_WIRE=1 cargo test -p gunbai-server`.

import type { Mode, Prize } from "../protocol/terms";

export type Acknowledged = { phase: Phase, };

export type Addresses = { code: string,
/**
 * Where the code is typed.
 */
code_url: string, join_url: string,
/**
 * False if those links lead nowhere on another device.
 */
reachable: boolean, };

export type Admission = {
/**
 * The name that the seat must have, if it is not free.
 */
name: string | null, };

export type CreatedDraw = { id: string, terms: string, host_token: string, code: string, join_url: string, };

export type DrawView = { id: string, title: string, hands: string, mode: Mode, opening_seconds: number, prizes: Prize[], terms: string, phase: Phase, seat_count: number,
/**
 * The id of the first round.
 */
series: string, round: number, players: Players, by_invitation: boolean, };

export type FoundDraw = { id: string, };

export type HostToken = { host_token: string, };

export type Invitation = { name: string, code: string,
/**
 * Whether it has a seat in this round.
 */
used: boolean, };

export type Invitations = { invitations: Array<Invitation>, };

export type ListedSeat = {
/**
 * Until the lock, removing an earlier seat lowers it.
 */
seat: number, name: string, commitment: string,
/**
 * Whether the name could be taken for another's.
 */
namesake: boolean, hidden: boolean, };

export type NewDraw = { title: string, hands?: string, mode?: Mode, opening_seconds?: number, prizes?: Prize[],
/**
 * With this, only invitations can take seats.
 */
invite?: string[], };

export type NewInvitations = { names: string[], };

export type NewOpening = { hand: string, salt: string, };

export type NewRemark = { kind: RemarkKind, };

export type NewRound = { players?: Players,
/**
 * Which shared place plays again, if not the best.
 */
place?: number, title?: string, hands?: string, mode?: Mode, opening_seconds?: number, prizes?: Prize[], };

export type NewSeat = { name: string, commitment: string,
/**
 * An invitation's code, or any secret by which later rounds know this player.
 */
pass?: string, };

export type News = {
/**
 * Differs whenever the phase, the next round or a remark on attendance does.
 */
revision: number, phase: Phase,
/**
 * The latest round of the series, if that is not this one.
 */
next: string | null, };

export type PastDraw = { id: string, series: string, round: number, title: string, phase: Phase, seat_count: number,
/**
 * Seconds since 1970.
 */
created_at: number, };

export type PastDraws = {
/**
 * Newest first.
 */
draws: Array<PastDraw>,
/**
 * Whether there are older ones.
 */
more: boolean, };

export type Phase = "open" | "locked" | "done" | "void";

export type Players = "everyone" | "except_winners" | "tied";

export type Record = {
/**
 * Oldest first. Of two opposite remarks on a seat, the later holds.
 */
remarks: Array<Remark>,
/**
 * The seats whose names could be taken for another's.
 */
namesakes: Array<number>,
/**
 * The shared place whose prizes go by a tie-break, and not by lot.
 */
replayed_place: number | null, };

export type Refusal = { "error": "bad_request", } | { "error": "too_large" } | { "error": "too_slow" } | { "error": "wrong_key" } | { "error": "wrong_token" } | { "error": "no_such_route" } | { "error": "wrong_method" } | { "error": "no_such_draw" } | { "error": "no_such_seat" } | { "error": "seat_removed" } | { "error": "commitment_taken" } | { "error": "not_invited" } | { "error": "not_in_round" } | { "error": "pass_used" } | { "error": "wrong_name" } | { "error": "not_by_invitation" } | { "error": "draw_full" } | { "error": "no_seats" } | { "error": "already_locked" } | { "error": "not_locked" } | { "error": "wrong_opening" } | { "error": "opening_ended" } | { "error": "not_done" } | { "error": "void" } | { "error": "no_tie" } | { "error": "not_latest_round" } | { "error": "work_needed", challenge: string, bits: number, } | { "error": "crowded" } | { "error": "storage" };

export type Remark = { seat: number, kind: RemarkKind,
/**
 * Seconds since 1970.
 */
made_at: number, };

export type RemarkKind = "hidden" | "shown" | "absent" | "present";

export type ScreenView = {
/**
 * Differs after every change to the draw.
 */
revision: number, phase: Phase, seat_count: number, opened_count: number,
/**
 * The latest to join, newest first; none after the lock.
 */
arrivals: Array<ListedSeat>, roster: string | null,
/**
 * Relative, because the two machines' clocks may differ.
 */
opening_ms_left: number | null, next: string | null, code: string,
/**
 * Where the code is typed.
 */
code_url: string, join_url: string,
/**
 * False if those links lead nowhere on another device.
 */
reachable: boolean, };

export type SeatList = {
/**
 * The latest of those found, newest first.
 */
seats: Array<ListedSeat>, found: number, };

export type SeatProof = { seat: number, seat_count: number, roster: string, proof: string[], };

export type SeatResult = { place: number,
/**
 * How many other seats have the same place.
 */
shared_with: number,
/**
 * The hand that counted.
 */
hand: string | null, score: string | null,
/**
 * With the absent passed over.
 */
prize: string | null,
/**
 * Whether this seat has that prize only because others are absent.
 */
passed_down: boolean, absent: boolean,
/**
 * Whether a tie-break settles this place, and its prizes.
 */
replayed: boolean, won: boolean,
/**
 * Whether this seat's opening was counted.
 */
opened: boolean, unopened_count: number, };

export type SeatView = { "phase": "open",
/**
 * For how many seconds to wait in the next poll.
 */
wait: number,
/**
 * The number shown beside the name, if it could be taken for another's.
 */
namesake: number | null, } | { "phase": "locked" } & SeatProof | { "phase": "done", seat: number, seat_count: number, roster: string, proof: string[], place: number,
/**
 * How many other seats have the same place.
 */
shared_with: number,
/**
 * The hand that counted.
 */
hand: string | null, score: string | null,
/**
 * With the absent passed over.
 */
prize: string | null,
/**
 * Whether this seat has that prize only because others are absent.
 */
passed_down: boolean, absent: boolean,
/**
 * Whether a tie-break settles this place, and its prizes.
 */
replayed: boolean, won: boolean,
/**
 * Whether this seat's opening was counted.
 */
opened: boolean, unopened_count: number, } | { "phase": "void" } & SeatProof;
