//! Where a round's ceremony stands, and where each of the host's steps takes it.
//!
//! It is a list of the beats so far. What comes next follows from that list and from who holds each
//! prize now, so an absence needs no step of its own to be noticed.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::wire::{Board, Step};

/// As many names as a projector can show so that the back row reads them.
pub const NAMES_AT_ONCE: usize = 60;

/// What there is to announce, as the awards now stand.
pub struct Programme {
    /// At least one beat.
    pub opening: &'static [Beat],
    /// Each prize's holders, best first. Where there are no prizes, the best places stand in.
    pub holders: Vec<Vec<usize>>,
}

/// A seat, and the prize that it is named for.
pub type Call = (usize, usize);

/// Its names are stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Beat {
    /// In place of the hands, if nobody threw.
    Ready,
    Thrown,
    Turned,
    Prize {
        prize: usize,
    },
    Winners {
        prize: usize,
        named: Vec<Call>,
    },
    /// Prizes that were announced have changed hands.
    Replacement {
        lost: Vec<Call>,
        named: Vec<Call>,
    },
    /// It names whoever was left.
    Result {
        named: Vec<Call>,
    },
}

/// Its fields' names are stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ceremony {
    /// Counts every change.
    pub step: u32,
    /// Empty before the first move.
    beats: Vec<Beat>,
    /// How far the host has gone back. Nothing that was announced is taken back.
    rewound: usize,
    /// The prize to present next, if the host chose one.
    chosen: Option<usize>,
    pub one_by_one: bool,
    pub plays_itself: bool,
    /// What the result shows, if the host chose.
    pub board: Option<Board>,
    pub page: usize,
    /// It has reached its result once.
    pub has_ended: bool,
}

impl Beat {
    pub fn named(&self) -> &[Call] {
        match self {
            Self::Winners { named, .. }
            | Self::Replacement { named, .. }
            | Self::Result { named } => named,
            _ => &[],
        }
    }
}

impl Ceremony {
    pub fn new(plays_itself: bool) -> Self {
        Self { plays_itself, ..Self::default() }
    }

    /// On stage now.
    pub fn beat<'a>(&'a self, programme: &Programme) -> &'a Beat {
        self.beats.iter().rev().nth(self.rewound).unwrap_or(&programme.opening[0])
    }

    /// Counts from 0.
    pub fn position(&self) -> usize {
        self.beats.len().saturating_sub(1 + self.rewound)
    }

    /// How many beats it has had.
    pub fn length(&self) -> usize {
        self.beats.len()
    }

    /// The seats that any beat has named.
    pub fn named_seats(&self) -> impl Iterator<Item = usize> {
        self.beats.iter().flat_map(Beat::named).map(|&(seat, _)| seat)
    }

    /// For each prize, the holders who have yet to be named for it, best first.
    pub fn unnamed(&self, programme: &Programme) -> Vec<Vec<usize>> {
        let believed = self.believed();
        let left = |(prize, holders): (usize, &Vec<usize>)| {
            holders.iter().copied().filter(|seat| believed.get(seat) != Some(&prize)).collect()
        };
        programme.holders.iter().enumerate().map(left).collect()
    }

    /// The prize that will be presented next: the host's choice, or else the least that is left.
    pub fn upcoming(&self, unnamed: &[Vec<usize>]) -> Option<usize> {
        let is_left = |&prize: &usize| {
            unnamed.get(prize).is_some_and(|seats| !seats.is_empty())
                && Some(prize) != self.prize_in_hand()
        };
        self.chosen.filter(is_left).or_else(|| (0..unnamed.len()).rfind(is_left))
    }

    /// What [`Step::Next`] would put on stage.
    pub fn following(&self, programme: &Programme) -> Option<Beat> {
        match self.rewound {
            0 => self.new_beat(programme, if self.one_by_one { 1 } else { NAMES_AT_ONCE }),
            rewound => Some(self.beats[self.beats.len() - rewound].clone()),
        }
    }

    pub fn take(&mut self, step: Step, programme: &Programme) {
        if self.beats.is_empty() {
            self.beats.push(programme.opening[0].clone());
        }
        self.step += 1;
        match step {
            Step::Next if self.rewound > 0 => self.rewound -= 1,
            Step::Next => self.stage(self.following(programme)),
            Step::Rest => self.stage(self.winners(&self.unnamed(programme), usize::MAX)),
            Step::Reserve => {
                self.plays_itself = false;
                self.stage(self.replacement(programme));
            }
            Step::Back => self.go_back(),
            Step::End if matches!(self.beats.last(), Some(Beat::Result { .. })) => self.rewound = 0,
            Step::End => self.stage(Some(result(&self.unnamed(programme)))),
            Step::Replay if self.has_ended => {
                (self.beats, self.rewound, self.chosen) = (Vec::new(), 0, None);
            }
            Step::Replay => {}
            Step::Choose { prize } => self.chosen = Some(prize),
            Step::Pace { one_by_one, plays_itself } => {
                self.one_by_one = one_by_one.unwrap_or(self.one_by_one);
                self.plays_itself = plays_itself.unwrap_or(self.plays_itself);
            }
            Step::Board { board, page } => (self.board, self.page) = (Some(board), page),
        }
    }

    fn stage(&mut self, beat: Option<Beat>) {
        let Some(beat) = beat else { return };
        if let Beat::Result { .. } = beat {
            (self.has_ended, self.page) = (true, 0);
        }
        self.beats.push(beat);
        self.rewound = 0;
    }

    fn go_back(&mut self) {
        self.plays_itself = false;
        match self.beats.last() {
            // It has named nobody, so the host can choose another in its place.
            Some(&Beat::Prize { prize }) if self.rewound == 0 => {
                self.beats.pop();
                self.chosen = Some(prize);
            }
            _ => self.rewound = (self.rewound + 1).min(self.beats.len() - 1),
        }
    }

    fn new_beat(&self, programme: &Programme, most_names: usize) -> Option<Beat> {
        let staged = self.beats.len().max(1);
        let is_opening = self.beats.iter().zip(programme.opening).all(|(beat, own)| beat == own);
        if let Some(beat) = programme.opening.get(staged).filter(|_| is_opening) {
            return Some(beat.clone());
        }
        let is_result = |beat: &Beat| matches!(beat, Beat::Result { .. });
        let unnamed = self.unnamed(programme);
        self.replacement(programme).or_else(|| match self.beats.last() {
            Some(last) if is_result(last) => None,
            _ if self.beats.iter().any(is_result) => Some(result(&unnamed)),
            _ => self
                .winners(&unnamed, most_names)
                .or_else(|| Some(Beat::Prize { prize: self.upcoming(&unnamed)? }))
                .or(Some(result(&unnamed))),
        })
    }

    /// The prize that was presented last.
    fn prize_in_hand(&self) -> Option<usize> {
        self.beats.iter().rev().find_map(|beat| match beat {
            &Beat::Prize { prize } => Some(prize),
            _ => None,
        })
    }

    /// The next winners of the prize in hand, from the last up, in groups of equal size.
    fn winners(&self, unnamed: &[Vec<usize>], most_names: usize) -> Option<Beat> {
        let prize = self.prize_in_hand()?;
        let left = unnamed.get(prize).filter(|left| !left.is_empty())?;
        let count = left.len().div_ceil(left.len().div_ceil(most_names));
        Some(Beat::Winners { prize, named: last_of(left, count, prize).collect() })
    }

    /// For each prize that someone named has lost, its newest holder. That is the one ranked last.
    fn replacement(&self, programme: &Programme) -> Option<Beat> {
        let holds: HashSet<Call> = calls(&programme.holders).collect();
        let lost: Vec<Call> =
            self.believed().into_iter().filter(|call| !holds.contains(call)).collect();
        let mut vacancies = vec![0; programme.holders.len()];
        for &(_, prize) in &lost {
            vacancies.get_mut(prize).into_iter().for_each(|count| *count += 1);
        }
        let unnamed = self.unnamed(programme);
        let named = unnamed.iter().zip(vacancies).enumerate();
        let named = named.flat_map(|(prize, (left, count))| last_of(left, count, prize)).collect();
        (!lost.is_empty()).then_some(Beat::Replacement { lost, named })
    }

    /// Each seat's prize, as the room has been told.
    fn believed(&self) -> BTreeMap<usize, usize> {
        let mut believed = BTreeMap::new();
        for beat in &self.beats {
            if let Beat::Replacement { lost, .. } = beat {
                lost.iter().for_each(|(seat, _)| _ = believed.remove(seat));
            }
            believed.extend(beat.named().iter().copied());
        }
        believed
    }
}

fn result(unnamed: &[Vec<usize>]) -> Beat {
    Beat::Result { named: calls(unnamed).collect() }
}

fn calls(by_prize: &[Vec<usize>]) -> impl Iterator<Item = Call> {
    by_prize.iter().enumerate().flat_map(|(prize, seats)| last_of(seats, usize::MAX, prize))
}

fn last_of(seats: &[usize], count: usize, prize: usize) -> impl Iterator<Item = Call> {
    seats[seats.len().saturating_sub(count)..].iter().map(move |&seat| (seat, prize))
}
