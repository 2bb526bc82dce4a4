//! A round's seats, in either format.

use std::collections::{HashMap, HashSet};

use gunbai_draw::{Digest, Label, Opening};
use serde::{Deserialize, Serialize};

use crate::names::{Namesakes, fold};
use crate::person::PersonNumber;
use crate::refusal::{Refusal, Result};

pub(crate) const MAX_SEATS: usize = 200_000;
/// Removed seats are remembered, so that none can return. This bounds them.
const MAX_ARRIVALS: usize = 2_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Seat {
    pub name: Label,
    /// A listed seat has none. Random bytes stand in, so that every seat is found in one way.
    pub commitment: Digest,
    /// In format 2 it comes with the commitment, and only a listed seat lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    pub tickets: u32,
    pub person: PersonNumber,
    /// Unix time, or 0 if that is not known.
    pub joined_at: u64,
}

/// Why a seat was taken out of its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Removal {
    ByHost,
    /// By the host, with all that joined at about the same time.
    InBurst,
    /// By the lock, since the round was no longer for its holder.
    Ineligible,
    /// By a change of the terms that it was thrown under.
    Outdated,
}

/// In joining order. Until the lock, removing one renumbers those after it.
#[derive(Default)]
pub struct Seats {
    seats: Vec<Seat>,
    by_commitment: HashMap<Digest, usize>,
    by_person: HashMap<PersonNumber, usize>,
    pub(crate) namesakes: Namesakes,
    pub(crate) opened: usize,
    removed: HashMap<Digest, Removal>,
    /// Each person who lost a seat to the host, with the folded names of those that went singly.
    unseated: HashMap<PersonNumber, Vec<String>>,
}

impl Seats {
    pub(crate) fn add(&mut self, seat: Seat) {
        self.by_commitment.insert(seat.commitment, self.seats.len());
        self.by_person.insert(seat.person, self.seats.len());
        self.namesakes.push(seat.name.as_str());
        self.opened += usize::from(seat.opening.is_some());
        self.seats.push(seat);
    }

    /// In one pass, however many go.
    pub(crate) fn remove(&mut self, commitments: &[Digest], removal: Removal) {
        let going: HashSet<usize> =
            commitments.iter().filter_map(|one| self.by_commitment.remove(one)).collect();
        let mut gaps = Vec::from_iter(going.iter().copied());
        gaps.sort_unstable();
        self.namesakes.retain(|number| !going.contains(&number));
        let mut numbers = 0..;
        for seat in
            self.seats.extract_if(.., |_| numbers.next().is_some_and(|at| going.contains(&at)))
        {
            self.by_person.remove(&seat.person);
            self.opened -= usize::from(seat.opening.is_some());
            self.removed.insert(seat.commitment, removal);
            if matches!(removal, Removal::ByHost | Removal::InBurst) {
                let name = (removal == Removal::ByHost).then(|| fold(seat.name.as_str()));
                self.unseated.entry(seat.person).or_default().extend(name);
            }
        }
        for number in self.by_commitment.values_mut().chain(self.by_person.values_mut()) {
            *number -= gaps.partition_point(|gap| gap < number);
        }
    }

    pub(crate) fn open(&mut self, seat: usize, opening: Opening) -> Option<()> {
        self.seats.get_mut(seat)?.opening = Some(opening);
        self.opened += 1;
        Some(())
    }

    pub fn of(&self, person: PersonNumber) -> Option<usize> {
        self.by_person.get(&person).copied()
    }

    pub fn number(&self, commitment: Digest) -> Result<usize> {
        match (self.by_commitment.get(&commitment), self.removed.get(&commitment)) {
            (Some(&seat), _) => Ok(seat),
            (_, Some(Removal::Ineligible)) => Err(Refusal::NotInRound),
            (_, Some(Removal::Outdated)) => Err(Refusal::TermsChanged),
            (_, Some(_)) => Err(Refusal::SeatRemoved),
            (None, None) => Err(Refusal::NoSuchSeat),
        }
    }

    /// Whether the host has removed a seat of theirs.
    pub(crate) fn has_unseated(&self, person: PersonNumber) -> bool {
        self.unseated.contains_key(&person)
    }

    /// Whether the host has removed a seat of theirs under a name that looks like this.
    pub(crate) fn has_refused(&self, person: PersonNumber, name: &Label) -> bool {
        self.unseated.get(&person).is_some_and(|names| names.contains(&fold(name.as_str())))
    }

    pub(crate) fn is_full(&self) -> bool {
        self.seats.len() >= MAX_SEATS || self.seats.len() + self.removed.len() >= MAX_ARRIVALS
    }
}

impl std::ops::Deref for Seats {
    type Target = [Seat];

    fn deref(&self) -> &[Seat] {
        &self.seats
    }
}
