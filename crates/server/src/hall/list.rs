//! The list of those invited to a series: making it, and adding to it.

use std::collections::HashMap;

use gunbai_draw::Label;
use gunbai_draw::format2::MAX_TICKETS;
use rusqlite::Connection;
use unicode_normalization::UnicodeNormalization;

use super::seating::MAX_SEATS;
use super::{Hall, require_not_closing, require_visible};
use crate::codes;
use crate::live::{LiveDraw, Series};
use crate::person::Person;
use crate::refusal::Refusal;
use crate::storage::people;
use crate::terms::Terms;
use crate::wire::{Additions, Invitee, NewList};

/// In format 1 each must throw. A list in format 2 can fill every seat.
const MAX_INVITATIONS_TO_THROW: u32 = 20_000;
const MAX_COLUMNS: usize = 20;

impl Hall {
    /// With `only_new`, those whom the list already has are passed over, so a repeat adds nothing.
    pub async fn add_to_list(
        &self,
        draw: LiveDraw,
        list: NewList,
        only_new: bool,
    ) -> Result<Additions, Refusal> {
        if !draw.record.round.by_invitation {
            return Err(Refusal::NotByInvitation);
        }
        let _turn = draw.series.turn.lock().await;
        let NewList { names, blank_cards, preview } = list;
        let plan = draw.read_aside(move |round| {
            let series = round.series;
            let rows = if only_new { new_rows(series, &names) } else { (0..names.len()).collect() };
            let before =
                series.people.all().filter(|person| person.listed_as.is_none()).count() as u32;
            let blank_cards = blank_cards.unwrap_or(0).saturating_sub(before);
            let added = rows.iter().map(|&row| names[row].clone()).collect();
            // Tickets need format 2, which a series never leaves.
            let terms = &series.rounds.last().unwrap_or(round.round).record.terms;
            Ok((
                issue(series, terms, added, blank_cards)?,
                Additions { rows, blank_cards, blank_cards_before: before },
            ))
        });
        let (added, additions) = plan.await??;
        if preview == Some(true) {
            return Ok(additions);
        }
        let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, _| {
            let series = record.round.series;
            require_not_closing(sql, series)?;
            // A request that gave up its turn may still have got here first.
            if added.first().is_some_and(|first| Ok(first.number - 1) != people::count(sql, series))
            {
                return Err(Refusal::Crowded.into());
            }
            added.iter().try_for_each(|person| people::put(sql, series, person))?;
            Ok(Some(added))
        };
        let publish = |draw: &LiveDraw, added: Vec<Person>| {
            draw.series.change_quietly(|series| {
                added.into_iter().for_each(|person| series.people.put(person))
            });
        };
        self.change(draw.clone(), work, publish).await.map(|_| additions)
    }
}

/// The people that `series` would gain, with their numbers and codes.
pub(super) fn issue(
    series: &Series,
    terms: &Terms,
    invitees: Vec<Invitee>,
    blank_cards: u32,
) -> Result<Vec<Person>, Refusal> {
    require_room(series, terms, &invitees, blank_cards)?;
    invitees.iter().try_for_each(check)?;
    let named = invitees.into_iter().map(|Invitee { name, tickets, columns }| Person {
        listed_as: Some(name.clone()),
        name: Some(name),
        tickets,
        columns,
        ..Person::default()
    });
    let blank = (0..blank_cards).map(|_| Person { tickets: 1, ..Person::default() });
    let numbered = named.chain(blank).zip(series.people.all().len() as u32 + 1..);
    Ok(numbered
        .map(|(person, number)| Person { number, code: Some(codes::random_invitation()), ..person })
        .collect())
}

fn check(Invitee { name, tickets, columns }: &Invitee) -> Result<(), Refusal> {
    require_visible(name)?;
    let mut cells = columns.iter().flat_map(|(heading, value)| [heading, value]);
    let problem = match cells.find_map(|cell| cell.parse::<Label>().err()) {
        Some(problem) => format!("has a column whose heading or value {problem}"),
        None if columns.len() > MAX_COLUMNS => format!("has more than {MAX_COLUMNS} columns"),
        None if *tickets == 0 => "must have at least 1 ticket".into(),
        None => return Ok(()),
    };
    Err(Refusal::bad_request(format!("\"{name}\" on the list {problem}")))
}

fn require_room(
    series: &Series,
    terms: &Terms,
    added: &[Invitee],
    blank_cards: u32,
) -> Result<(), Refusal> {
    let most = if terms.format2().is_some() { MAX_SEATS } else { MAX_INVITATIONS_TO_THROW };
    let tickets =
        series.people.all().map(|one| one.tickets).chain(added.iter().map(|one| one.tickets));
    let reason = if series.people.all().len() + added.len() + blank_cards as usize > most as usize {
        format!("at most {most} invitations")
    } else if terms.format1().is_some() && added.iter().any(|one| one.tickets > 1) {
        "tickets go only with a source".into()
    } else if tickets.chain([blank_cards]).map(u64::from).sum::<u64>() > MAX_TICKETS.into() {
        format!("at most {MAX_TICKETS} tickets in all")
    } else {
        return Ok(());
    };
    Err(Refusal::bad_request(reason))
}

/// The rows that are nobody whom the series has, removed people included. Each person answers for
/// one row, so a second of the same name is new. Among namesakes, equal columns pair off first.
fn new_rows(series: &Series, rows: &[Invitee]) -> Vec<usize> {
    let key = |name: &Label| {
        name.as_str()
            .nfkc()
            .filter(|c| !c.is_whitespace())
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let mut unpaired: HashMap<String, Vec<&Person>> = HashMap::new();
    for person in series.people.all().rev() {
        let mut keys: Vec<_> =
            [&person.name, &person.listed_as].into_iter().flatten().map(key).collect();
        keys.dedup();
        keys.into_iter().for_each(|key| unpaired.entry(key).or_default().push(person));
    }
    let mut alike: HashMap<_, Vec<&Person>> = HashMap::new();
    for (key, namesakes) in &unpaired {
        namesakes.iter().for_each(|&person| {
            alike.entry((key.clone(), &person.columns)).or_default().push(person)
        });
    }

    let mut is_paired = vec![false; series.people.all().len() + 1];
    let mut pair = |people: Option<&mut Vec<&Person>>| {
        let Some(people) = people else { return false };
        std::iter::from_fn(|| people.pop())
            .any(|person| !std::mem::replace(&mut is_paired[person.number as usize], true))
    };
    let mut new: Vec<usize> = (0..rows.len()).collect();
    new.retain(|&row| !pair(alike.get_mut(&(key(&rows[row].name), &rows[row].columns))));
    new.retain(|&row| !pair(unpaired.get_mut(&key(&rows[row].name))));
    new
}
