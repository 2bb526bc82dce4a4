//! From the lock to the end of a round, in both protocols, and the steps that come by themselves.

use gunbai_draw::Digest;
use gunbai_draw::format2::Source;

use super::command::{Context, Decision};
use super::seating::read_opening;
use crate::event::{Event, RoundEvent};
use crate::refusal::Refusal;
use crate::seat::{Removal, Seat};
use crate::series::RoundView;
use crate::time::Now;
use crate::wire::{NewOpening, NewValue, Phase};

/// The next events that need no command, if there are any.
pub fn due(round: RoundView, context: &mut Context) -> Option<Vec<Event>> {
    if !round.is_under_way() {
        return None;
    }
    let (now, seats) = (context.now, &round.seats);
    let at = end_time(round, now);
    let end =
        if round.is_tie_break() && round.is_superseded() || round.is_closed && seats.is_empty() {
            RoundEvent::Voided { at }
        } else if round.closes_in(now) == Some(0) {
            return Some(close(round, context));
        } else if round.is_closing() && !round.terms.protocol.depends_on_the_clock() {
            return Some(vec![fix_roster(round, now)]);
        // Nothing but the clock and the last opening may end the window: a host who could would close it
        // on their own seats' openings, and so choose the winner.
        } else if round.opening_ends_in(now)? > 0 && seats.opened < seats.len() {
            return None;
        } else if seats.opened > 0 {
            RoundEvent::Decided { at, value: None, page_rolls: false }
        } else {
            RoundEvent::Voided { at }
        };
    Some(vec![Event::InRound(round.id(), end)])
}

pub fn lock(round: RoundView, context: &mut Context) -> Decision {
    if round.is_closed {
        return Ok(Vec::new());
    }
    if round.terms.protocol.closes_at().is_some() {
        return Err(Refusal::Timed);
    }
    if round.seat_count() == 0
        && !round.series.people.all().any(|one| round.owed_seat(one).is_some())
    {
        return Err(Refusal::NoSeats);
    }
    Ok(close(round, context))
}

/// Works out who plays. Those who are listed follow those who threw, in the order of the list.
fn close(round: RoundView, context: &mut Context) -> Vec<Event> {
    let mut left_out =
        Vec::from_iter(round.ineligible().iter().map(|&seat| round.seats[seat].commitment));
    left_out.sort_unstable();
    let listed = round.series.people.all().filter_map(|person| {
        let (name, commitment) = (round.owed_seat(person)?.clone(), context.random().into());
        Some(Seat {
            name,
            commitment,
            opening: None,
            tickets: person.tickets,
            person: person.number,
            joined_at: 0,
        })
    });
    let listed: Vec<_> = listed.collect();
    let events = [
        (!left_out.is_empty()).then_some(RoundEvent::SeatsRemoved(left_out, Removal::Ineligible)),
        (!listed.is_empty()).then_some(RoundEvent::Seated(listed)),
        Some(RoundEvent::Closed(Some(round.expected_turnout()))),
    ];
    events.into_iter().flatten().map(|event| Event::InRound(round.id(), event)).collect()
}

pub fn fix_roster(round: RoundView, now: Now) -> Event {
    let beacon_round = round.terms.beacon_round(now.latest_millis().div_ceil(1000));
    Event::InRound(
        round.id(),
        RoundEvent::Locked { at: Some(now.latest_millis() / 1000), beacon_round },
    )
}

pub fn open(round: RoundView, commitment: Digest, opening: NewOpening) -> Decision {
    let (opening, seat) = (read_opening(opening)?, round.seat_with(commitment)?);
    if !round.terms.is_opened_by(&round.seats[seat].name, &opening, commitment) {
        return Err(Refusal::WrongOpening);
    }
    match round.phase() {
        _ if round.seats[seat].opening.is_some() => Ok(Vec::new()),
        Phase::Open => Err(Refusal::NotLocked),
        Phase::Locked => {
            Ok(vec![Event::InRound(round.id(), RoundEvent::HandOpened { seat, opening })])
        }
        Phase::Done | Phase::Void => Err(Refusal::OpeningEnded),
    }
}

pub fn show_dice(round: RoundView, dice: String) -> Decision {
    let Ok(&Source::Dice { count }) = round.terms.protocol.source() else {
        return Err(Refusal::bad_request("this draw is not sealed by dice"));
    };
    if dice.len() as u64 > count || !dice.bytes().all(|die| (b'1'..=b'6').contains(&die)) {
        return Err(Refusal::bad_request(format!("dice: at most {count} digits from 1 to 6")));
    }
    require_awaiting_value(round)?;
    Ok(vec![Event::InRound(round.id(), RoundEvent::DiceTyped(dice))])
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
    let decided = RoundEvent::Decided { at: end_time(round, now), value: Some(value), page_rolls };
    Ok(vec![Event::InRound(round.id(), decided)])
}

/// The roster stays on show, so that the room can tell this draw from one held in its place.
pub fn call_off(round: RoundView, now: Now) -> Decision {
    round.terms.protocol.source()?;
    if round.phase() == Phase::Void {
        return Ok(Vec::new());
    }
    require_awaiting_value(round)?;
    Ok(vec![Event::InRound(round.id(), RoundEvent::Voided { at: end_time(round, now) })])
}

/// The lock's time may come from drand, and be ahead of this machine's.
fn end_time(round: RoundView, now: Now) -> Option<u64> {
    round.lock.as_ref().and_then(|lock| lock.at).max(Some(now.seconds()))
}

/// Nothing may be rolled before the fingerprint can be shown.
fn require_awaiting_value(round: RoundView) -> Result<(), Refusal> {
    match round.phase() {
        Phase::Locked => Ok(()),
        Phase::Open => Err(Refusal::NotLocked),
        Phase::Done => Err(Refusal::AlreadySealed),
        Phase::Void => Err(Refusal::Void),
    }
}
