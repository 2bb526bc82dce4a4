//! What a host can say of one person, or do to them. None of it touches a transcript.

use super::command::{Context, Decision, SeatName};
use crate::codes;
use crate::event::{Event, RoundEvent};
use crate::names::require_visible;
use crate::person::{Person, PersonNumber};
use crate::refusal::{Refusal, Result, refuse_if};
use crate::series::{RoundView, Series};
use crate::wire::{PersonChange, RemarkKind};

pub fn remark(round: RoundView, seat: SeatName, kind: RemarkKind) -> Decision {
    let holder = round.holder(match seat {
        SeatName::Commitment(commitment) => round.seats.number(commitment)?,
        SeatName::Number(seat) if round.lock.is_some() && seat < round.seats.len() => seat,
        SeatName::Number(_) => return Err(Refusal::NoSuchSeat),
    });
    let is_absent = match kind {
        RemarkKind::Hidden | RemarkKind::Shown => {
            return Ok(Vec::from_iter(hide(holder, kind == RemarkKind::Hidden)));
        }
        RemarkKind::Absent | RemarkKind::Present => kind == RemarkKind::Absent,
    };
    round.ranking()?;
    let (root, person) = (round.root(), holder.number);
    let is_new = root.absent.contains(&person) != is_absent;
    Ok(Vec::from_iter(is_new.then(|| root.event(RoundEvent::Attendance { person, is_absent }))))
}

pub fn change(series: &Series, person: PersonNumber, change: PersonChange) -> Decision {
    let known = series.people.get(person)?;
    change.name.as_ref().map(require_visible).transpose()?;
    let name = change.name.filter(|name| Some(name) != known.name());
    let is_removed = change.removed.filter(|&is_removed| is_removed != known.is_removed);
    if name.is_some() || is_removed.is_some() {
        require_not_closing(series)?;
        // A seat binds its name, and only the host's removal of the seat takes it out of a round.
        let mut under_way = series.rounds().filter(|round| round.is_under_way());
        refuse_if!(under_way.any(|round| round.seat_of(person).is_some()), PersonSeated);
    }
    let events = [
        name.map(|name| Event::Renamed { person, name }),
        is_removed.map(|is_removed| Event::Removed { person, is_removed }),
        change.hidden.and_then(|is_hidden| hide(known, is_hidden)),
    ];
    Ok(events.into_iter().flatten().collect())
}

pub fn give_code(
    series: &Series,
    person: PersonNumber,
    replaces: Option<String>,
    context: &mut Context,
) -> Decision {
    let is_new = series.people.get(person)?.code == replaces;
    Ok(Vec::from_iter(
        is_new.then(|| Event::Recoded { person, code: codes::invitation(context.random()) }),
    ))
}

/// Until the roster is fixed the round still looks open, and the host would think the change in time.
pub fn require_not_closing(series: &Series) -> Result<()> {
    refuse_if!(series.rounds().any(|round| round.is_closing()), AlreadyLocked);
    Ok(())
}

fn hide(person: &Person, is_hidden: bool) -> Option<Event> {
    (person.is_hidden != is_hidden).then_some(Event::Hidden { person: person.number, is_hidden })
}
