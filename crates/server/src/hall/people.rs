//! What a host can do to one person. It holds in every round.

use gunbai_draw::DrawId;
use rusqlite::Connection;

use super::remarks::{self, say};
use super::{Hall, require_not_closing, require_visible};
use crate::codes;
use crate::live::{LiveDraw, RoundView};
use crate::person::{Person, PersonNumber};
use crate::refusal::Refusal;
use crate::storage::remarks::RemarkRecord;
use crate::storage::{Abort, people, seats};
use crate::wire::{PersonChange, RemarkKind};

impl Hall {
    pub async fn change_person(
        &self,
        draw: LiveDraw,
        number: PersonNumber,
        change: PersonChange,
    ) -> Result<(), Refusal> {
        change.name.as_ref().map(require_visible).transpose()?;
        let work = move |sql: &Connection, draw: &LiveDraw, _| {
            let series = draw.record.round.series;
            let mut person = people::get(sql, series, number)?.ok_or(Refusal::NoSuchPerson)?;
            let (name, is_removed) =
                (change.name.or(person.name.clone()), change.removed.unwrap_or(person.is_removed));
            let mut said = Vec::new();
            if name != person.name || is_removed != person.is_removed {
                require_not_closing(sql, series)?;
                require_unseated(sql, draw, number)?;
                if is_removed {
                    said = leave_the_reserves(sql, draw, number)?;
                }
                person = Person { name, is_removed, edits: person.edits + 1, ..person };
                people::put(sql, series, &person)?;
            }
            if let Some(is_hidden) = change.hidden {
                let kind = if is_hidden { RemarkKind::Hidden } else { RemarkKind::Shown };
                said.extend(say(sql, series, number, None, kind)?);
            }
            Ok(Some((person, said)))
        };
        let publish = |draw: &LiveDraw, (person, said)| {
            draw.series.change_quietly(|series| series.people.put(person));
            remarks::publish(draw, said);
        };
        self.change(draw, work, publish).await.map(drop)
    }

    /// Ends the code, or the phone's own pass, that they had. `replaces` makes it safe to repeat.
    pub async fn give_new_code(
        &self,
        draw: LiveDraw,
        number: PersonNumber,
        replaces: Option<String>,
    ) -> Result<(), Refusal> {
        let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, _| {
            let person =
                people::get(sql, record.round.series, number)?.ok_or(Refusal::NoSuchPerson)?;
            Ok((person.code == replaces)
                .then(|| replace_code(sql, record.round.series, person))
                .transpose()?)
        };
        let publish = |draw: &LiveDraw, person| {
            draw.series.change_quietly(|series| series.people.put(person))
        };
        self.change(draw, work, publish).await.map(drop)
    }
}

pub(super) fn replace_code(
    sql: &Connection,
    series: DrawId,
    mut person: Person,
) -> rusqlite::Result<Person> {
    if let Some(old) = person.code.replace(codes::random_invitation()) {
        people::spend_code(sql, series, &old)?;
    }
    person.edits += 1;
    people::put(sql, series, &person)?;
    Ok(person)
}

/// A seat binds its name, and only the host's removal of the seat may take it out of a round.
fn require_unseated(sql: &Connection, draw: &LiveDraw, person: PersonNumber) -> Result<(), Abort> {
    for round in draw.series.state().rounds.iter().filter(|round| round.is_under_way()) {
        if seats::is_seated(sql, round.record.key, person)? {
            return Err(Refusal::PersonSeated.into());
        }
    }
    Ok(())
}

/// No prize of an earlier round may pass down to someone who was removed. What they won, they keep.
fn leave_the_reserves(
    sql: &Connection,
    draw: &LiveDraw,
    person: PersonNumber,
) -> rusqlite::Result<Vec<RemarkRecord>> {
    let is_reserve = |round: &RoundView| {
        let result = round.seat_of(person).and_then(|seat| round.result(seat).ok());
        round.record.round.tie.is_none() && result.is_some_and(|result| result.reserve.is_some())
    };
    let mark = |round: RoundView| {
        say(sql, draw.record.round.series, person, Some(round.id()), RemarkKind::Absent).transpose()
    };
    draw.series.state().views().filter(is_reserve).filter_map(mark).collect()
}
