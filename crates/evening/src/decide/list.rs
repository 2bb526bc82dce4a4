//! The list of those invited to a series: making it, and adding to it.

use std::collections::HashMap;

use gunbai_draw::Label;
use gunbai_draw::format2::MAX_TICKETS;
use unicode_normalization::UnicodeNormalization;

use super::command::{Context, Decision};
use super::people::require_not_closing;
use crate::codes;
use crate::event::Event;
use crate::names::require_visible;
use crate::person::Person;
use crate::refusal::{Result, refuse_if};
use crate::seat::MAX_SEATS;
use crate::series::{RoundView, Series};
use crate::wire::{Additions, Invitee, NewList};

/// In format 1 each must throw. A list in format 2 can fill every seat.
const MAX_INVITATIONS_TO_THROW: usize = 20_000;
const MAX_COLUMNS: usize = 20;

pub fn invite(
    round: RoundView,
    names: Vec<Invitee>,
    blank_cards: u32,
    context: &mut Context,
) -> Decision {
    refuse_if!(round.series.is_room(), NotInRooms);
    refuse_if!(!round.rules.by_invitation, NotByInvitation);
    require_not_closing(round.series)?;
    // Tickets need format 2, which a series never leaves.
    let is_sealed = round.series.rounds().any(|round| round.terms.protocol.is_sealed());
    issue(round.series, is_sealed, names, blank_cards, context)
}

pub fn add_new_people(
    round: RoundView,
    list: NewList,
    context: &mut Context,
) -> Result<(Additions, Vec<Event>)> {
    let rows = new_rows(round.series, &list.names);
    let blank_cards_before =
        round.series.people.all().filter(|person| person.listed_as.is_none()).count() as u32;
    let blank_cards = list.blank_cards.unwrap_or(0).saturating_sub(blank_cards_before);
    let names = rows.iter().map(|&row| list.names[row].clone()).collect();
    let events = invite(round, names, blank_cards, context)?;
    let additions = Additions { rows, blank_cards, blank_cards_before };
    Ok((additions, if list.preview == Some(true) { Vec::new() } else { events }))
}

/// Gives each a number and a code.
pub fn issue(
    series: &Series,
    is_sealed: bool,
    invitees: Vec<Invitee>,
    blank_cards: u32,
    context: &mut Context,
) -> Decision {
    let most = if is_sealed { MAX_SEATS } else { MAX_INVITATIONS_TO_THROW };
    let count = series.people.all().len() + invitees.len() + blank_cards as usize;
    refuse_if!(count > most, "at most {most} invitations");
    let added = || invitees.iter().map(|one| one.tickets);
    refuse_if!(!is_sealed && added().any(|count| count > 1), "tickets go only with dice or drand");
    let tickets = series.people.all().map(|one| one.tickets).chain(added()).chain([blank_cards]);
    let total: u64 = tickets.map(u64::from).sum();
    refuse_if!(total > MAX_TICKETS.into(), "at most {MAX_TICKETS} tickets in all");
    invitees.iter().try_for_each(check)?;
    let named = invitees.into_iter().map(|Invitee { name, tickets, columns }| Person {
        listed_as: Some(name),
        tickets,
        columns,
        ..Person::default()
    });
    let blank = (0..blank_cards).map(|_| Person { tickets: 1, ..Person::default() });
    let mut code = || Some(codes::invitation(context.random()));
    let issue = |(person, number)| Person { number, code: code(), ..person };
    let people: Vec<_> = named.chain(blank).zip(series.people.next_number()..).map(issue).collect();
    Ok(Vec::from_iter((!people.is_empty()).then_some(Event::PeopleAdded(people))))
}

fn check(Invitee { name, tickets, columns }: &Invitee) -> Result<()> {
    require_visible(name)?;
    refuse_if!(*tickets == 0, "\"{name}\" on the list must have at least 1 ticket");
    refuse_if!(
        columns.len() > MAX_COLUMNS,
        "\"{name}\" on the list has over {MAX_COLUMNS} columns"
    );
    let mut cells = columns.iter().flat_map(|(heading, value)| [heading, value]);
    let Some(problem) = cells.find_map(|cell| cell.parse::<Label>().err()) else { return Ok(()) };
    Err(refuse_if!("\"{name}\" on the list has a column whose heading or value {problem}"))
}

/// The rows that are nobody whom the series has, removed people included. Each person answers for
/// one row, so a second of the same name is new. Among namesakes, equal columns pair off first.
fn new_rows(series: &Series, rows: &[Invitee]) -> Vec<usize> {
    let key = |name: &Label| {
        let letters = name.as_str().nfkc().filter(|c| !c.is_whitespace());
        letters.flat_map(char::to_lowercase).collect::<String>()
    };
    let mut unpaired: HashMap<String, Vec<&Person>> = HashMap::new();
    for person in series.people.all().rev() {
        let mut keys: Vec<_> =
            [&person.renamed, &person.listed_as].into_iter().flatten().map(key).collect();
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
