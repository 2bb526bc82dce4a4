//! A series' people, as the host's desk and each person's own phone see them.

use std::collections::BTreeMap;

use super::namesakes::fold;
use super::series::{RoundView, Series};
use crate::ceremony::NAMES_AT_ONCE;
use crate::codes;
use crate::person::Person;
use crate::wire::{
    ColumnValues, Invitation, ListSummary, NameOnList, PeopleList, PeopleQuery, PersonSeat,
    PersonView, Phase, Whereabouts,
};

const LISTED_PEOPLE: usize = 50;
/// A column with more values than this is no way to choose a round's players.
const LISTED_VALUES: usize = 500;

impl Series {
    pub fn people_list(&self, query: &PeopleQuery) -> PeopleList {
        let matches = self.searcher(query.search.trim());
        // Someone whose only seat went with its round has left nothing to show.
        let is_known = |person: &&Person| person.code.is_some() || self.name_of(person).is_some();
        let mut found: Vec<_> =
            self.people.all().filter(is_known).filter(|person| matches(person)).collect();
        if query.newest_first {
            found.reverse();
        }
        let shown = found.iter().take(query.limit.unwrap_or(LISTED_PEOPLE));
        PeopleList {
            people: shown.map(|person| self.person_view(person)).collect(),
            found: found.len(),
        }
    }

    pub fn column_values(&self) -> Vec<ColumnValues> {
        let mut columns: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
        for (column, value) in
            self.people.all().filter(|person| !person.is_removed).flat_map(|person| &person.columns)
        {
            *columns.entry(column).or_default().entry(value).or_default() += 1;
        }
        let show = |(column, values): (&str, BTreeMap<&str, usize>)| ColumnValues {
            column: column.into(),
            values: values
                .into_iter()
                .take(LISTED_VALUES)
                .map(|(value, count)| (value.into(), count))
                .collect(),
        };
        columns.into_iter().map(show).collect()
    }

    /// A round in which they have a seat waiting, else one that is open to them, else the latest.
    pub fn whereabouts(&self, person: Option<&Person>) -> Option<Whereabouts> {
        let is_seated =
            |round: &RoundView| person.is_some_and(|person| round.seat_of(person.number).is_some());
        let is_open = |round: &RoundView| {
            round.phase() == Phase::Open && person.is_some_and(|person| round.admits(person))
        };
        let waiting = self.views().rfind(|round| round.is_under_way() && is_seated(round));
        let round =
            waiting.or_else(|| self.views().rfind(is_open)).or_else(|| self.views().next_back())?;
        let seats = person.map(|person| self.seats_of(person, false)).unwrap_or_default();
        let is_left_out =
            person.is_some() && round.is_under_way() && !is_seated(&round) && !is_open(&round);
        Some(Whereabouts { round: round.id(), seats, is_left_out, not_invited: false })
    }

    pub fn person_view(&self, person: &Person) -> PersonView {
        PersonView {
            number: person.number,
            name: self.name_of(person).cloned(),
            code: person.code.clone(),
            blank: person.name.is_none(),
            tickets: person.tickets,
            columns: person.columns.clone(),
            hidden: self.people.is_hidden(person.number),
            removed: person.is_removed,
            seats: self.seats_of(person, true),
        }
    }

    fn seats_of(&self, person: &Person, for_host: bool) -> Vec<PersonSeat> {
        let show = |round: RoundView| {
            let seat = round.seat_of(person.number)?;
            Some(PersonSeat {
                round: round.brief(),
                seat,
                commitment: round.seats[seat].commitment,
                result: round.result(seat).ok().filter(|_| for_host || !round.withholds(seat)),
            })
        };
        self.views().filter_map(show).collect()
    }

    /// By any name that they have had, a kept column, their number or their code.
    fn searcher(&self, text: &str) -> impl Fn(&Person) -> bool {
        let (folded, lower, code) = (fold(text), text.to_lowercase(), codes::read(text));
        let number = text.trim_start_matches('#').parse::<u32>().ok();
        let is_only_number = number.is_some() && text.starts_with('#');
        move |person| {
            if lower.is_empty() || is_only_number || number == Some(person.number) {
                return lower.is_empty() || number == Some(person.number);
            }
            let seat_names = self
                .rounds
                .iter()
                .filter_map(|round| Some(round.namesakes.folded(round.seat_of(person.number)?)));
            let mut names = self.people.folded_name(person.number).into_iter().chain(seat_names);
            !folded.is_empty() && names.any(|name| name.contains(&folded))
                || person.code.as_ref() == Some(&code)
                || person.columns.values().any(|value| value.to_lowercase().contains(&lower))
        }
    }
}

impl RoundView<'_> {
    pub fn invitations(self) -> Vec<Invitation> {
        let show = |person: &Person| {
            Some(Invitation {
                number: person.number,
                name: self.series.name_of(person).cloned(),
                code: person
                    .code
                    .clone()
                    .filter(|_| self.record.round.by_invitation && !person.is_removed)?,
                tickets: person.tickets,
                used: self.seat_of(person.number).is_some(),
            })
        };
        self.series.people.all().filter_map(show).collect()
    }

    /// What a lock would do now.
    pub fn list_summary(self) -> ListSummary {
        let mut summary =
            ListSummary { count: 0, tickets: 0, first: Vec::new(), turnout: self.turnout() };
        for person in self.series.people.all() {
            let seated = self.seat_of(person.number).map(|seat| &self.seats[seat].name);
            let Some(name) = seated.or_else(|| self.owed_seat(person)) else { continue };
            summary.count += 1;
            summary.tickets += person.tickets;
            if summary.first.len() < NAMES_AT_ONCE {
                let hidden = self.series.people.is_hidden(person.number);
                summary.first.push(NameOnList {
                    person: person.number,
                    name: name.clone(),
                    tickets: person.tickets,
                    hidden,
                });
            }
        }
        summary
    }
}
