//! The situations that a run of rooms must come to.

use gunbai_evening::wire::{Decides, Phase, Players};

use crate::act::Act;
use crate::model::room::Room;
use crate::random::reached::Reached;
use crate::room_act::{By, RoomAct};

pub const REFUSALS: [&str; 18] = [
    "already_locked",
    "bad_request",
    "draw_full",
    "no_seats",
    "no_tie",
    "not_done",
    "not_in_rooms",
    "not_in_round",
    "not_latest_round",
    "not_locked",
    "not_ready",
    "opening_ended",
    "pass_used",
    "person_removed",
    "seat_removed",
    "terms_changed",
    "wrong_name",
    "wrong_token",
];

/// `act` is about to be sent.
pub fn note_before(reached: &mut Reached, act: &RoomAct, room: &Room) {
    let round = room.latest();
    match act {
        RoomAct::Start(at, ..) | RoomAct::Continue(at, _) => {
            reached.note("an act for an earlier round", *at != round.id);
        }
        RoomAct::Restart { .. } => {
            reached.note("a restart in the window", round.phase == Phase::Locked);
        }
        RoomAct::Enter { pass, .. } => {
            let known = room.evening.holder(pass).map(|person| room.evening.person(person));
            let is_back = known.is_some_and(|person| person.removed);
            reached.note("a return during a tie-break", is_back && round.tie_of.is_some());
        }
        _ => {}
    }
}

/// `act` changed something.
pub fn note_after(reached: &mut Reached, act: &RoomAct, room: &Room) {
    let (round, game) = (room.latest(), room.game());
    let (is_tie_break, is_void) = (round.tie_of.is_some(), round.phase == Phase::Void);
    let is_skipping = matches!(act, RoomAct::Start(_, By::Pass(_), without) if !without.is_empty());
    reached.note("a player who goes on without someone", is_skipping);
    reached.note("a hand that did not open", is_void && round.was_locked());
    reached.note("a tie-break that everybody left", is_void && !round.was_locked());
    reached.note("a tie-break of one", is_tie_break && round.drawn.len() == 1);
    let is_nested = round.tie_of.is_some_and(|tie| tie.0 != room.evening.root(round.id));
    reached.note("a nested tie-break", is_nested);
    let is_hosts = matches!(act, RoomAct::Ordinary(Act::Next { .. }));
    reached.note("a tie-break by the host's route", is_hosts && is_tie_break);
    let is_limited = round.players == Players::ExceptWinners;
    reached
        .note("a replay without the winners", is_limited && matches!(act, RoomAct::Continue(..)));
    let is_stranded = !game.ties().is_empty() && game.tie_to_replay().is_none();
    reached.note("a tie with nobody present", is_stranded);
    reached.note("two losers", game.named().len() > 1);
    let is_order = game.decides() == Decides::Order && !game.named().is_empty();
    reached.note("an order settled by tie-breaks", is_order && is_tie_break);
    reached.note("a fourth game", room.games().len() > 3);
}
