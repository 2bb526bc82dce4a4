//! From the lock to the end of a round, in both protocols, and the steps that come by themselves.

use gunbai_draw::Digest;
use gunbai_draw::format2::Source;

use super::command::{Context, Decision};
use super::seating::read_opening;
use crate::event::Event;
use crate::event::RoundEvent::{self, *};
use crate::refusal::{Refusal, Result, refuse_if};
use crate::seat::{Removal, Seat};
use crate::series::RoundView;
use crate::time::Now;
use crate::wire::{NewOpening, NewValue, Phase};

/// The next events that need no command, if there are any.
pub fn due(round: RoundView, context: &mut Context) -> Option<Vec<Event>> {
    let (now, seats, is_under_way) = (context.now, &round.seats, round.is_under_way());
    let (at, is_room) = (end_time(round, now), round.series.is_room());
    let is_deserted =
        || is_room && !round.is_closed && !round.series.people.all().any(|one| round.admits(one));
    let is_moot = || round.is_tie_break() && (round.is_superseded() || is_deserted());
    // A room throws again rather than count a hand as lost, which a server could bring about.
    let least_opened = if is_room { seats.len() } else { 1 };
    let end = match round.phase() {
        _ if is_under_way && (is_moot() || round.is_closed && seats.is_empty()) => Voided { at },
        Phase::Open if round.closes_in(now) == Some(0) => return Some(close(round, context)),
        Phase::Open if round.is_closed && !round.terms.protocol.depends_on_the_clock() => {
            fix_roster(round, now)
        }
        // Nothing but the clock and the last opening may end the window: a host who could would
        // close it on their own seats' openings, and so choose the winner.
        _ if round.opening_ends_in(now)? > 0 && seats.opened < seats.len() => return None,
        _ if seats.opened >= least_opened => Decided { at, value: None, page_rolls: false },
        _ => Voided { at },
    };
    Some(vec![round.event(end)])
}

pub fn lock(round: RoundView, context: &mut Context) -> Decision {
    if round.is_closed {
        return Ok(Vec::new());
    }
    refuse_if!(round.terms.protocol.closes_at().is_some(), Timed);
    let seats_anyone = || round.series.people.all().any(|one| round.owed_seat(one).is_some());
    refuse_if!(round.seat_count() == 0 && !seats_anyone(), NoSeats);
    Ok(close(round, context))
}

/// Works out who plays. Those who are listed follow those who threw, in the order of the list.
pub fn close(round: RoundView, context: &mut Context) -> Vec<Event> {
    let mut left_out =
        Vec::from_iter(round.ineligible().iter().map(|&seat| round.seats[seat].commitment));
    left_out.sort_unstable();
    let listed = round.series.people.all().filter_map(|person| {
        let (name, commitment) = (round.owed_seat(person)?.clone(), context.random().into());
        let (tickets, person) = (person.tickets, person.number);
        Some(Seat { name, commitment, opening: None, tickets, person, joined_at: 0 })
    });
    let listed: Vec<_> = listed.collect();
    let events = [
        (!left_out.is_empty()).then_some(SeatsRemoved(left_out, Removal::Ineligible)),
        (!listed.is_empty()).then_some(Seated(listed)),
        Some(Closed(Some(round.expected_turnout()))),
    ];
    events.into_iter().flatten().map(|event| round.event(event)).collect()
}

pub fn fix_roster(round: RoundView, now: Now) -> RoundEvent {
    let beacon_round = round.terms.beacon_round(now.latest_millis().div_ceil(1000));
    Locked { at: Some(now.latest_millis() / 1000), beacon_round }
}

pub fn open(round: RoundView, commitment: Digest, opening: NewOpening) -> Decision {
    let (opening, seat) = (read_opening(opening)?, round.seat_with(commitment)?);
    refuse_if!(!round.terms.opens(&round.seats[seat].name, &opening, commitment), WrongOpening);
    match round.phase() {
        _ if round.seats[seat].opening.is_some() => Ok(Vec::new()),
        Phase::Open => Err(Refusal::NotLocked),
        Phase::Locked => Ok(vec![round.event(HandOpened { seat, opening })]),
        Phase::Done | Phase::Void => Err(Refusal::OpeningEnded),
    }
}

pub fn show_dice(round: RoundView, dice: String) -> Decision {
    let Ok(&Source::Dice { count }) = round.terms.protocol.source() else {
        return Err(Refusal::bad_request("this draw is not sealed by dice"));
    };
    let are_dice = dice.bytes().all(|die| (b'1'..=b'6').contains(&die));
    refuse_if!(!are_dice || dice.len() as u64 > count, "dice: at most {count} digits from 1 to 6");
    require_awaiting_value(round)?;
    Ok(vec![round.event(DiceTyped(dice))])
}

pub fn seal(round: RoundView, NewValue { value, page_rolls }: NewValue, now: Now) -> Decision {
    let source = round.terms.protocol.source()?;
    if round.end.as_ref().is_some_and(|end| end.value.as_ref() == Some(&value)) {
        return Ok(Vec::new());
    }
    require_awaiting_value(round)?;
    source
        .check_value(round.beacon_round(), &value)
        .map_err(|fault| Refusal::WrongValue { reason: fault.to_string() })?;
    let page_rolls = page_rolls == Some(true) && source.chain().is_none();
    let decided = Decided { at: end_time(round, now), value: Some(value), page_rolls };
    Ok(vec![round.event(decided)])
}

/// The roster stays on show, so that the room can tell this draw from one held in its place.
pub fn call_off(round: RoundView, now: Now) -> Decision {
    round.terms.protocol.source()?;
    if round.phase() == Phase::Void {
        return Ok(Vec::new());
    }
    require_awaiting_value(round)?;
    Ok(vec![round.event(Voided { at: end_time(round, now) })])
}

/// The lock's time may come from drand, and be ahead of this machine's.
fn end_time(round: RoundView, now: Now) -> Option<u64> {
    round.lock.as_ref().and_then(|lock| lock.at).max(Some(now.seconds()))
}

/// Nothing may be rolled before the fingerprint can be shown.
fn require_awaiting_value(round: RoundView) -> Result<()> {
    match round.phase() {
        Phase::Locked => Ok(()),
        Phase::Open => Err(Refusal::NotLocked),
        Phase::Done => Err(Refusal::AlreadySealed),
        Phase::Void => Err(Refusal::Void),
    }
}
