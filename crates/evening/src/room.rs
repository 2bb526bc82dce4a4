//! A janken room: a series whose players enter by name, and whose rounds make up *games*.
//!
//! A room's rounds come one at a time, and are its *throws*. A game is a first throw with its
//! replays: of a throw that was void because a hand did not open, and of each tie that matters.

use crate::event::TieOf;
use crate::person::{Person, PersonNumber};
use crate::refusal::{Refusal, Result};
use crate::series::{RoundView, Series};
use crate::time::Now;
use crate::wire::{Decides, Phase};

/// Every phone is sent the whole room at each change.
pub const MAX_PLAYERS: usize = 100;
/// These two bound a public room. A hand takes about 500 bytes, so a room of 100 has 40 throws.
pub const MAX_THROWS: usize = 200;
pub const MAX_BYTES: usize = 2 << 20;
/// A public room is erased once nothing has happened in it for this long.
pub const LIFE_SECONDS: u64 = 24 * 60 * 60;
/// The starter may be the one who has gone. So once nothing has happened for this long, any
/// player may go on without someone.
const PATIENCE_MILLIS: u64 = 30_000;

pub(crate) struct Game<'a> {
    /// At least one.
    pub throws: Vec<RoundView<'a>>,
}

/// Those who share a place in a game.
struct Place {
    people: Vec<PersonNumber>,
    /// Where they came to share it. None for those who missed a replay, and go last in it for good.
    tie: Option<TieOf>,
}

impl Series {
    pub fn is_room(&self) -> bool {
        self.rounds.first().is_some_and(|round| round.rules.room.is_some())
    }

    /// Whether it is a room that was opened without the server's key.
    pub fn is_public(&self) -> bool {
        self.rounds.first().and_then(|round| round.rules.room).is_some_and(|room| room.is_public)
    }

    /// The latest round of a room.
    pub(crate) fn room_round(&self) -> Result<RoundView<'_>> {
        self.rounds().next_back().filter(|_| self.is_room()).ok_or(Refusal::NoSuchDraw)
    }

    /// A room's, from the first.
    pub(crate) fn games(&self) -> Vec<Game<'_>> {
        let rounds: Vec<_> = self.rounds().collect();
        let is_replay = |before: &RoundView, round: &RoundView| {
            round.is_tie_break() || !before.is_tie_break() && before.phase() == Phase::Void
        };
        rounds.chunk_by(is_replay).map(|throws| Game { throws: throws.to_vec() }).collect()
    }

    pub(crate) fn patience_left(&self, now: Now) -> u64 {
        // A clock that was set back must not keep the room waiting.
        now.millis
            .checked_sub(self.changed_at)
            .map_or(0, |idle| PATIENCE_MILLIS.saturating_sub(idle))
    }
}

impl RoundView<'_> {
    /// Someone who threw without entering is in the room for that throw alone.
    pub(crate) fn has_in_room(self, person: &Person) -> bool {
        !person.is_removed && (person.name().is_some() || self.seats.of(person.number).is_some())
    }

    /// Whether it is open, and they are in the room and have yet to throw.
    pub(crate) fn awaits(self, person: &Person) -> bool {
        !self.is_closed
            && (self.has_in_room(person) || self.is_tie_break())
            && self.admits(person)
            && self.seats.of(person.number).is_none()
    }

    pub(crate) fn is_room_full_for(self, person: &Person) -> bool {
        let others = self.series.people.all().filter(|other| other.number != person.number);
        self.series.is_room() && others.filter(|one| self.has_in_room(one)).count() >= MAX_PLAYERS
    }
}

impl Game<'_> {
    /// As it was when the throw that counts first was locked.
    pub fn decides(&self) -> Decides {
        let first = self.throws[self.throws.len() - 1].root();
        first.rules.room.expect("every round of a room has a room's rules").decides
    }

    /// Once its latest throw is over: whether another must follow, and the tie that it replays.
    /// A tie whose players have all left stays as it is.
    pub fn replay_due(&self) -> Option<Option<TieOf>> {
        let last = self.throws.last().filter(|last| !last.is_under_way())?;
        let places = self.places();
        if places.is_empty() {
            return Some(None);
        }
        let can_play = |place: &&Place| {
            let present = place.people.iter().filter(|person| !last.root().absent.contains(person));
            let mut tied = present.map(|&person| &last.series.people[person]);
            tied.any(|person| !person.is_removed && person.can_return())
        };
        self.ties(&places).find(can_play).map(|place| place.tie)
    }

    /// Its loser if it decides one, and else its winner. Nobody until every tie that matters is settled.
    pub fn named(&self) -> Vec<PersonNumber> {
        let mut places = self.places();
        if places.len() < 2 || self.ties(&places).next().is_some() {
            return Vec::new();
        }
        let at = if self.decides() == Decides::Loser { places.len() - 1 } else { 0 };
        places.swap_remove(at).people
    }

    /// The shared places that matter, and can be replayed.
    fn ties<'p>(&self, places: &'p [Place]) -> impl Iterator<Item = &'p Place> {
        let that_matter = match self.decides() {
            Decides::Winner => &places[..1],
            Decides::Loser => &places[places.len() - 1..],
            Decides::Order => places,
        };
        that_matter.iter().filter(|place| place.people.len() > 1 && place.tie.is_some())
    }

    /// From the best. Empty until a throw has counted.
    fn places(&self) -> Vec<Place> {
        let mut places: Vec<Place> = Vec::new();
        for round in &self.throws {
            let Ok(ranking) = round.ranking() else { continue };
            let drawn = ranking.all().chunk_by(|a, b| a.place == b.place).map(|rows| Place {
                people: rows.iter().map(|row| round.seats[row.seat].person).collect(),
                tie: Some(TieOf { parent: round.id(), place: rows[0].place }),
            });
            if !round.is_tie_break() {
                places = drawn.collect();
            } else if let Some(at) = places.iter().position(|it| it.tie == round.rules.tie) {
                let mut people = std::mem::take(&mut places[at].people);
                people.retain(|&person| round.seats.of(person).is_none());
                let missing = (!people.is_empty()).then_some(Place { people, tie: None });
                places.splice(at..=at, drawn.chain(missing));
            }
        }
        places
    }
}
