//! A janken room, as its players would keep it on a napkin.
//!
//! A room is a series, so its people and rounds are those of an evening. Nothing in it is random:
//! the model ranks the hands itself.

mod acts;
pub mod games;
mod throws;

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Decides, Phase, Players};

use super::{Model, Round};
use crate::act::{Plan, RoundId, Settings, Throw};
use crate::room_act::{NO_PASS, RoomPlan};

pub const MOST_PLAYERS: usize = 100;
pub const WINDOW: u64 = 15_000;
pub const PATIENCE: u64 = 30_000;

#[derive(Default)]
pub struct Room {
    pub evening: Model,
    /// One for each round. No round is deleted alone, so round 1 has the first.
    notes: Vec<Notes>,
    /// These times are in milliseconds since the room opened.
    pub now: u64,
    pub happened_at: u64,
    pub window_from: u64,
    /// How many acts and timeouts have changed anything.
    pub changes: u64,
}

/// What a round of a room has beyond that of an evening.
pub struct Notes {
    pub hands: u64,
    pub decides: Decides,
    pub opened: Vec<PersonNumber>,
    /// The throws that were made with other hands.
    pub outdated: Vec<Throw>,
}

impl Notes {
    fn new(hands: u64, decides: Decides) -> Self {
        Self { hands, decides, opened: Vec::new(), outdated: Vec::new() }
    }
}

impl Room {
    pub fn new(plan: &RoomPlan) -> Self {
        let settings = Settings::of(Players::Everyone);
        let empty = Plan { guests: Vec::new(), blank_cards: 0, seat_everyone: false, settings };
        let notes = vec![Notes::new(plan.hands, plan.decides)];
        Self { evening: Model::new(&empty), notes, ..Self::default() }
    }

    pub fn is_deleted(&self) -> bool {
        self.evening.rounds.is_empty()
    }

    pub fn latest(&self) -> &Round {
        self.evening.rounds.last().unwrap()
    }

    pub fn notes(&self, round: RoundId) -> &Notes {
        &self.notes[usize::from(round) - 1]
    }

    fn notes_mut(&mut self, round: RoundId) -> &mut Notes {
        &mut self.notes[usize::from(round) - 1]
    }

    /// Nobody can be known again without one.
    pub fn has_pass(&self, person: PersonNumber) -> bool {
        !self.evening.person(person).pass.starts_with(NO_PASS)
    }

    /// In the latest round.
    pub fn has_thrown(&self, person: PersonNumber) -> bool {
        self.latest().throws.iter().any(|throw| throw.0 == person)
    }

    /// Someone who threw without entering is in for that throw alone.
    pub fn is_in(&self, number: PersonNumber) -> bool {
        let person = self.evening.person(number);
        !person.removed && (person.name.is_some() || self.has_thrown(number))
    }

    /// `None` is a newcomer.
    fn is_full_for(&self, person: Option<PersonNumber>) -> bool {
        let others = self.evening.numbers().filter(|&other| Some(other) != person);
        others.filter(|&other| self.is_in(other)).count() >= MOST_PLAYERS
    }

    /// Those for whom the latest round waits. A tie-break waits for the tied, in the room or not.
    pub fn awaited(&self) -> Vec<PersonNumber> {
        let (round, awards) = (self.latest(), self.evening.awards());
        let is_awaited = |&person: &_| {
            round.phase == Phase::Open
                && (self.is_in(person) || round.tie_of.is_some())
                && !self.has_thrown(person)
                && awards.admits(round, person)
        };
        self.evening.numbers().filter(is_awaited).collect()
    }

    /// Those who have a seat in the latest round. While it is open, leaving suspends one.
    pub fn ready(&self) -> Vec<PersonNumber> {
        let (round, awards) = (self.latest(), self.evening.awards());
        let counts = |&person: &_| round.phase != Phase::Open || awards.admits(round, person);
        round.throws.iter().map(|throw| throw.0).filter(counts).collect()
    }
}
