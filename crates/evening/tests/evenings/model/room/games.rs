//! How a room's throws make up games, and whom each game names.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Decides, Phase};

use super::Room;
use crate::act::RoundId;
use crate::model::Round;

pub struct Game<'a> {
    room: &'a Room,
    pub throws: Vec<&'a Round>,
}

/// Those who share a place.
pub struct Group {
    pub people: Vec<PersonNumber>,
    /// The round and the place in which they came together. None if they missed a tie-break.
    pub drawn: Option<(RoundId, usize)>,
}

impl Room {
    pub fn games(&self) -> Vec<Game<'_>> {
        let mut games: Vec<Game> = Vec::new();
        for round in &self.evening.rounds {
            match games.last_mut() {
                Some(game) if round.tie_of.is_some() || game.counted().is_none() => {
                    game.throws.push(round);
                }
                _ => games.push(Game { room: self, throws: vec![round] }),
            }
        }
        games
    }

    pub fn game(&self) -> Game<'_> {
        self.games().pop().unwrap()
    }

    /// The order that a round gives, with each place replaced by the order of its tie-break.
    fn groups(&self, round: &Round) -> Vec<Group> {
        let mut groups = Vec::new();
        for place in 1..=round.drawn.len() {
            let mut people = round.sharing(place);
            let mut drawn = Some((round.id, place));
            let replay = self.evening.tie_break(round.id, place);
            if let Some(replay) = replay.filter(|replay| replay.phase == Phase::Done) {
                groups.extend(self.groups(replay));
                people.retain(|&person| replay.seat_of(person).is_none());
                drawn = None;
            }
            groups.extend((!people.is_empty()).then_some(Group { people, drawn }));
        }
        groups
    }
}

impl Game<'_> {
    /// The first throw that was not void, once it is over.
    pub fn counted(&self) -> Option<&Round> {
        self.throws.iter().copied().find(|round| round.phase == Phase::Done)
    }

    pub fn decides(&self) -> Decides {
        self.room.notes(self.counted().unwrap_or(self.throws.last().unwrap()).id).decides
    }

    /// From the best.
    pub fn order(&self) -> Vec<Group> {
        self.counted().map(|round| self.room.groups(round)).unwrap_or_default()
    }

    /// Those that matter, from the best.
    pub fn ties(&self) -> Vec<Group> {
        let order = self.order();
        let count = order.len();
        let matters = |(group, nth): &(Group, usize)| {
            let is_asked = match self.decides() {
                Decides::Winner => *nth == 1,
                Decides::Loser => *nth == count,
                Decides::Order => true,
            };
            is_asked && group.people.len() > 1 && group.drawn.is_some()
        };
        order.into_iter().zip(1..).filter(matters).map(|(group, _)| group).collect()
    }

    /// The best tie that matters and has somebody present.
    pub fn tie_to_replay(&self) -> Option<(RoundId, usize)> {
        let (room, counted) = (self.room, self.counted()?);
        let is_present = |&person: &_| {
            room.has_pass(person)
                && !room.evening.person(person).removed
                && !room.evening.is_absent(counted.id, person)
        };
        self.ties().into_iter().find(|tie| tie.people.iter().any(is_present))?.drawn
    }

    pub fn is_replay_due(&self) -> bool {
        !self.throws.iter().any(|round| round.is_under_way())
            && (self.counted().is_none() || self.tie_to_replay().is_some())
    }

    /// Whom the tally counts. Someone who played alone has neither won nor lost.
    pub fn named(&self) -> Vec<PersonNumber> {
        let order = self.order();
        let is_settled = self.counted().is_some_and(|round| round.roster.len() > 1);
        let named = if self.decides() == Decides::Loser { order.last() } else { order.first() };
        let named = named.filter(|_| is_settled && self.ties().is_empty());
        named.map(|group| group.people.clone()).unwrap_or_default()
    }
}
