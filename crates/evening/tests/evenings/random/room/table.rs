//! A starter and players who do things at random: mostly what moves the game on, and often not.

use std::ops::RangeInclusive;

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Decides, Phase, Players};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use crate::act::{Act, RoundId, Settings, Throw};
use crate::model::Round;
use crate::model::room::{PATIENCE, Room, WINDOW};
use crate::room_act::{By, Foreign, NO_PASS, RoomAct, RoomPlan};

/// With three hands, most throws have ties. The last is what the pages call ∞.
const HANDS: [u64; 6] = [3, 3, 3, 3, 5, 2_000_000_000_003];
const DECIDES: [Decides; 3] = [Decides::Winner, Decides::Loser, Decides::Order];
const MILLIS: [u64; 6] = [1, 4000, WINDOW - 1, WINDOW, PATIENCE - 1, PATIENCE];

pub struct Table(SmallRng);

impl Table {
    pub fn new(seed: u64) -> Self {
        Self(SmallRng::seed_from_u64(seed))
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.random_ratio(percent, 100)
    }

    pub fn salt(&mut self) -> u64 {
        self.0.random()
    }

    pub fn some_of<T>(&mut self, mut all: Vec<T>, count: RangeInclusive<usize>) -> Vec<T> {
        all.shuffle(&mut self.0);
        all.truncate(self.0.random_range(count));
        all
    }

    fn one_of<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.choose(&mut self.0).cloned()
    }

    pub fn plan(&mut self) -> RoomPlan {
        RoomPlan {
            hands: self.one_of(&HANDS).unwrap(),
            decides: self.one_of(&DECIDES).unwrap(),
            is_public: self.chance(50),
            guests: if self.chance(5) { 100 } else { self.0.random_range(0..6) },
        }
    }

    pub fn anyone(&mut self, room: &Room) -> Option<PersonNumber> {
        self.one_of(&Vec::from_iter(room.evening.numbers()))
    }

    pub fn newcomer(&mut self, round: RoundId) -> RoomAct {
        RoomAct::Enter { round, pass: format!("secret {}", self.salt()), name: self.name() }
    }

    pub fn act(&mut self, room: &Room) -> RoomAct {
        loop {
            let act = match self.0.random_range(0..100) {
                0..64 => self.move_on(room),
                64..84 => self.in_room(room),
                _ => self.ordinary(room).map(RoomAct::Ordinary),
            };
            if let Some(act) = act {
                return act;
            }
        }
    }

    /// What the pages would do next.
    fn move_on(&mut self, room: &Room) -> Option<RoomAct> {
        let (round, awaited) = (room.latest(), room.awaited());
        Some(match round.phase {
            Phase::Open if awaited.is_empty() && room.ready().len() < 2 && self.chance(50) => {
                self.newcomer(round.id)
            }
            // A crowd stays, so that the room is full for long enough to matter.
            Phase::Open if awaited.len() > 50 && room.ready().len() > 2 => {
                RoomAct::Ordinary(Act::Lock(round.id))
            }
            Phase::Open if awaited.is_empty() || self.chance(12) => {
                RoomAct::Start(round.id, self.by(room), awaited)
            }
            Phase::Open => {
                let person = self.one_of(&awaited)?;
                RoomAct::Ordinary(Act::Throw(round.id, self.throw_by(room, round, person)?))
            }
            Phase::Locked => {
                let opened = &room.notes(round.id).opened;
                let closed = round.throws.iter().filter(|throw| !opened.contains(&throw.0));
                RoomAct::Open(round.id, self.one_of(&Vec::from_iter(closed))?.1.clone())
            }
            _ if self.chance(20) => RoomAct::Ordinary(self.next(round)),
            _ => RoomAct::Continue(round.id, self.by(room)),
        })
    }

    fn in_room(&mut self, room: &Room) -> Option<RoomAct> {
        let (round, by) = (self.round(room), self.by(room));
        Some(match self.0.random_range(0..100) {
            0..4 => self.newcomer(round.id),
            4..34 => {
                let person = self.anyone(room)?;
                RoomAct::Enter { round: round.id, pass: pass(room, person)?, name: self.name() }
            }
            34..52 => {
                let person = self.one_of(&room.awaited()).filter(|_| self.chance(50));
                let person = person.or(self.anyone(room))?;
                let own = pass(room, person).filter(|_| self.chance(50));
                RoomAct::Leave(round.id, own.map_or(by, By::Pass), person)
            }
            52..62 => {
                let without = self.some_of(room.evening.numbers().collect(), 0..=6);
                RoomAct::Start(round.id, by, without)
            }
            62..70 => RoomAct::Continue(round.id, by),
            70..82 => RoomAct::Change {
                round: round.id,
                by,
                hands: self.one_of(&HANDS).filter(|_| self.chance(60)),
                decides: self.one_of(&DECIDES).filter(|_| self.chance(60)),
            },
            82..91 => RoomAct::Open(round.id, self.one_of(&round.throws)?.1),
            91..97 => RoomAct::Restart { millis: self.one_of(&MILLIS)? },
            _ => {
                use Foreign::*;
                let all = [Prizes, CorrectedPrizes, Dice, Spin, Held, List, Code];
                RoomAct::Foreign(round.id, self.one_of(&all)?)
            }
        })
    }

    fn ordinary(&mut self, room: &Room) -> Option<Act> {
        let (round, person) = (self.round(room), self.anyone(room));
        Some(match self.0.random_range(0..100) {
            0..30 => Act::Wait { millis: self.one_of(&MILLIS)? },
            30..42 => {
                let (salt, kind) = (self.salt(), self.one_of(&[NO_PASS, "secret"])?);
                let pass = format!("{kind} {salt}");
                Act::Throw(round.id, Throw { pass, name: self.name(), salt })
            }
            42..54 => {
                let throw = self.throw_by(room, round, person?)?;
                let name = if self.chance(30) { self.name() } else { throw.name };
                Act::Throw(round.id, Throw { name, ..throw })
            }
            54..62 => {
                let struck = round.struck.iter().map(|throw| &throw.1);
                let ended = Vec::from_iter(struck.chain(&room.notes(round.id).outdated));
                Act::Throw(round.id, self.one_of(&ended)?.clone())
            }
            62..67 => Act::RemoveSeat(round.id, self.one_of(&round.throws)?.1),
            67..73 => Act::Lock(round.id),
            73..81 => self.next(round),
            81..89 => {
                let round = self.one_of(&room.game().throws).filter(|_| self.chance(80));
                let round = round.or(room.evening.rounds.choose(&mut self.0))?;
                let seat = self.one_of(&Vec::from_iter(0..round.roster.len()))?;
                Act::Mark { round: round.id, seat, absent: self.chance(60) }
            }
            89..96 => {
                let has_left = |&person: &_| room.evening.person(person).removed;
                let gone = Vec::from_iter(room.evening.numbers().filter(has_left));
                let person = self.one_of(&gone).filter(|_| self.chance(70)).or(person)?;
                Act::Remove { person, removed: !has_left(&person) }
            }
            96..98 => Act::Rename(person?, self.name()),
            _ => {
                let round = if self.chance(20) { 1 } else { round.id };
                Act::Delete { round, with_later: self.chance(50) }
            }
        })
    }

    fn next(&mut self, from: &Round) -> Act {
        let players = [Players::Everyone, Players::ExceptWinners, Players::Tied, Players::Tied];
        let players = self.one_of(&players).unwrap();
        let place =
            self.one_of(&from.drawn).filter(|_| players == Players::Tied && self.chance(40));
        let (place, with_absent) = (place.map(|row| row.place), self.chance(20));
        let settings = Settings { place, with_absent, ..Settings::of(players) };
        Act::Next { from: from.id, settings, key: None }
    }

    /// Mostly the latest, but a page can be behind.
    fn round<'a>(&mut self, room: &'a Room) -> &'a Round {
        let earlier = room.evening.rounds.choose(&mut self.0).filter(|_| self.chance(20));
        earlier.unwrap_or(room.latest())
    }

    fn by(&mut self, room: &Room) -> By {
        if self.chance(45) {
            return By::Starter;
        }
        let pass = self.anyone(room).and_then(|person| pass(room, person));
        By::Pass(pass.unwrap_or("a stranger's".into()))
    }

    fn throw_by(&mut self, room: &Room, round: &Round, person: PersonNumber) -> Option<Throw> {
        let name = room.evening.required_name(round, person).map_or(self.name(), Into::into);
        Some(Throw { pass: pass(room, person)?, name, salt: self.salt() })
    }

    /// Few enough for some to be namesakes.
    fn name(&mut self) -> String {
        format!("Player {}", self.0.random_range(0..30))
    }
}

fn pass(room: &Room, person: PersonNumber) -> Option<String> {
    room.has_pass(person).then(|| room.evening.person(person).pass.clone())
}
