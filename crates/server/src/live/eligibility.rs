//! Whom a round is for, as the series now stands.

use std::collections::HashSet;

use gunbai_draw::Label;

use super::series::RoundView;
use crate::person::{Person, PersonNumber};
use crate::seat::Removal;
use crate::wire::{Phase, Players, Seating, Turnout};

impl<'a> RoundView<'a> {
    pub fn admits(self, person: &Person) -> bool {
        !person.is_removed && self.is_for(person)
    }

    /// The name that their seat must have, if it is not theirs to choose.
    pub fn required_name(self, person: &'a Person) -> Option<&'a Label> {
        let in_the_tie = || {
            let parent = self.parent()?.round;
            Some(&parent.seats[parent.seat_of(person.number)?].name)
        };
        person.name.as_ref().or_else(in_the_tie)
    }

    /// The name under which the lock would seat them, if they have no seat and need not throw.
    pub fn owed_seat(self, person: &'a Person) -> Option<&'a Label> {
        let is_listed = match self.record.round.seating {
            Seating::Thrown => false,
            Seating::Everyone | Seating::ListOnly => true,
            Seating::Carried => {
                self.carried_from().is_some_and(|last| last.seat_of(person.number).is_some())
            }
        };
        let is_owed = is_listed && self.seat_of(person.number).is_none() && self.admits(person);
        // A blank card that nobody has used is nobody.
        is_owed.then(|| self.series.name_of(person)).flatten()
    }

    /// Who has no seat though the round is for them, and will get none from the lock.
    pub fn turnout(self) -> Turnout {
        let by_host = self.removed.values().filter(|(_, removal)| *removal != Removal::AsWinner);
        let unseated: HashSet<PersonNumber> = by_host.map(|(seat, _)| seat.person).collect();
        let is_expected = self.record.round.by_invitation || self.record.round.tie.is_some();
        let mut turnout = Turnout::default();
        for person in self.series.people.all() {
            if self.seat_of(person.number).is_some() || self.owed_seat(person).is_some() {
                continue;
            }
            let is_missed = is_expected && self.is_for(person);
            if unseated.contains(&person.number) || is_missed && person.is_removed {
                turnout.removed += 1;
            } else if is_missed && self.series.name_of(person).is_some() {
                turnout.not_joined += 1;
            }
        }
        turnout
    }

    /// Whether they have won a round before this one.
    pub fn follows_a_win_of(self, person: PersonNumber) -> bool {
        let has_won = |round: Self| Some(round.outcome().ok()?.has_won(round.seat_of(person)?));
        self.earlier_rounds().any(|round| has_won(round) == Some(true))
    }

    fn is_for(self, person: &Person) -> bool {
        let round = &self.record.round;
        let has_value = round
            .only
            .as_ref()
            .is_none_or(|only| person.columns.get(&only.column) == Some(&only.value));
        has_value
            && match round.players {
                Players::Everyone => true,
                Players::ExceptWinners => !self.follows_a_win_of(person.number),
                Players::Tied => self.is_in_the_tie(person.number) == Some(true),
            }
    }

    fn is_in_the_tie(self, person: PersonNumber) -> Option<bool> {
        let parent = self.parent()?;
        let (outcome, seat) = (parent.outcome().ok()?, parent.seat_of(person)?);
        Some(
            outcome.placing(seat).place == self.record.round.tie?.place && !outcome.is_absent(seat),
        )
    }

    /// The round whose people this one can seat without a throw. One that was called off counts.
    fn carried_from(self) -> Option<Self> {
        let had_seats = |round: &Self| round.phase() != Phase::Open && !round.seats.is_empty();
        self.parent().or_else(|| self.earlier_rounds().rfind(had_seats))
    }

    /// Without tie-breaks, which have no winners or people of their own.
    fn earlier_rounds(self) -> impl DoubleEndedIterator<Item = Self> {
        let number = self.record.round.number;
        self.series.views().filter(move |other| {
            other.record.round.number < number && other.record.round.tie.is_none()
        })
    }
}
