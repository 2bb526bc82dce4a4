//! Where a round's ceremony stands, and where each of the host's steps takes it.
//!
//! It is a list of the beats so far. What comes next follows from that list and from who holds each
//! prize now, so an absence needs no step of its own to be noticed. A step costs time and space in
//! proportion to the names that it says, however many were said before.

mod agenda;
mod beat;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(crate) use self::agenda::Agenda;
pub use self::beat::{Beat, Call, Controls, Move};
use crate::wire::Step;

/// As many names as a projector can show so that the back row reads them.
pub(crate) const NAMES_AT_ONCE: usize = 60;
/// How long names roll before they stop on the winners.
const ROLL_MILLIS: u64 = 2600;

#[derive(Default)]
pub(crate) struct Ceremony {
    pub controls: Controls,
    /// Empty before the first move.
    beats: Vec<Beat>,
    has_result: bool,
    /// For each seat that was ever named: the last beat that spoke of it, and its prize as the room
    /// has been told.
    told: HashMap<usize, (usize, Option<usize>)>,
    roll_started_at: Option<u64>,
}

impl Ceremony {
    pub fn new(plays_itself: bool) -> Self {
        Self { controls: Controls { plays_itself, ..Controls::default() }, ..Self::default() }
    }

    /// `holders` has each prize's holders, best first.
    pub fn agenda(&self, opening: &'static [Beat], holders: Vec<Vec<usize>>) -> Agenda {
        let believed = self.told.iter().filter_map(|(&seat, &(_, prize))| Some((seat, prize?)));
        Agenda::new(opening, holders, believed.collect())
    }

    pub fn apply(&mut self, Move { kept, beats, rolls, controls }: Move, at: u64) {
        if kept == 0 {
            *self = Self::default();
        }
        self.beats.truncate(kept);
        for beat in beats {
            let index = self.beats.len();
            self.told.extend(beat.lost().iter().map(|&(seat, _)| (seat, (index, None))));
            self.told
                .extend(beat.named().iter().map(|&(seat, prize)| (seat, (index, Some(prize)))));
            self.has_result |= beat.is_result();
            self.beats.push(beat);
        }
        (self.controls, self.roll_started_at) = (controls, rolls.then_some(at));
    }

    /// On stage now.
    pub fn beat<'a>(&'a self, agenda: &Agenda) -> &'a Beat {
        self.beats.iter().rev().nth(self.controls.rewound).unwrap_or(&agenda.opening[0])
    }

    /// Counts from 0.
    pub fn position(&self) -> usize {
        self.beats.len().saturating_sub(1 + self.controls.rewound)
    }

    pub fn roll_millis_left(&self, now: u64) -> u64 {
        let elapsed = self.roll_started_at.and_then(|start| now.checked_sub(start));
        elapsed.map_or(0, |elapsed| ROLL_MILLIS.saturating_sub(elapsed))
    }

    pub fn has_named(&self, seat: usize) -> bool {
        self.told.contains_key(&seat)
    }

    /// Whether the screen has spoken of the seat, and has finished saying what it now holds.
    pub fn has_announced(&self, seat: usize, agenda: &Agenda, now: u64) -> bool {
        self.told.get(&seat).is_some_and(|&(beat, prize)| {
            let is_rolling = beat + 1 == self.beats.len() && self.roll_millis_left(now) > 0;
            prize == agenda.prize_of(seat) && !is_rolling
        })
    }

    /// The prize that will be presented next: the host's choice, or else the least that is left.
    pub fn upcoming(&self, agenda: &Agenda) -> Option<usize> {
        let in_hand = self.prize_in_hand();
        let is_left = |&prize: &usize| {
            agenda.unnamed.get(prize).is_some_and(|seats| !seats.is_empty())
                && Some(prize) != in_hand
        };
        self.controls.chosen.filter(is_left).or_else(|| (0..agenda.unnamed.len()).rfind(is_left))
    }

    /// What [`Step::Next`] would put on stage.
    pub fn following(&self, agenda: &Agenda) -> Option<Beat> {
        match self.controls.rewound {
            0 => self.new_beat(agenda),
            rewound => Some(self.beats[self.beats.len() - rewound].clone()),
        }
    }

    pub fn take(&self, step: Step, agenda: &Agenda, now: u64) -> Move {
        let first = self.beats.is_empty().then(|| agenda.opening[0].clone());
        let (kept, beats) = (self.beats.len(), Vec::from_iter(first));
        let mut change = Move { kept, beats, rolls: false, controls: self.controls };
        let controls = &mut change.controls;
        controls.step += 1;
        match step {
            // A second press only ends the roll, so that it cannot skip the winners.
            Step::Next if self.roll_millis_left(now) > 0 => {}
            Step::Next if controls.rewound > 0 => controls.rewound -= 1,
            Step::Next => change.stage(self.new_beat(agenda)),
            Step::Rest => change
                .stage(self.prize_in_hand().and_then(|prize| agenda.winners(prize, usize::MAX))),
            Step::Reserve => {
                controls.plays_itself = false;
                change.stage(agenda.replacement());
            }
            Step::Back => {
                controls.plays_itself = false;
                match self.beats.last() {
                    // It has named nobody, so the host can choose another in its place.
                    Some(&Beat::Prize { prize }) if controls.rewound == 0 => {
                        (change.kept, controls.chosen) = (change.kept - 1, Some(prize));
                    }
                    _ => {
                        controls.rewound =
                            (controls.rewound + 1).min(self.beats.len().saturating_sub(1))
                    }
                }
            }
            Step::End if self.beats.last().is_some_and(Beat::is_result) => controls.rewound = 0,
            Step::End => change.stage(Some(agenda.result())),
            Step::Replay if controls.has_ended => {
                (controls.rewound, controls.chosen) = (0, None);
                (change.kept, change.beats) = (0, Vec::new());
            }
            Step::Replay => {}
            Step::Choose { prize } => controls.chosen = Some(prize),
            Step::Pace { one_by_one, plays_itself } => {
                controls.one_by_one = one_by_one.unwrap_or(controls.one_by_one);
                controls.plays_itself = plays_itself.unwrap_or(controls.plays_itself);
            }
            Step::Board { board, page } => (controls.board, controls.page) = (Some(board), page),
        }
        change
    }

    fn new_beat(&self, agenda: &Agenda) -> Option<Beat> {
        let is_opening = self.beats.iter().zip(agenda.opening).all(|(beat, own)| beat == own);
        if let Some(beat) = agenda.opening.get(self.beats.len().max(1)).filter(|_| is_opening) {
            return Some(beat.clone());
        }
        let most_names = if self.controls.one_by_one { 1 } else { NAMES_AT_ONCE };
        agenda.replacement().or_else(|| match self.beats.last() {
            Some(last) if last.is_result() => None,
            _ if self.has_result => Some(agenda.result()),
            _ => self
                .prize_in_hand()
                .and_then(|prize| agenda.winners(prize, most_names))
                .or_else(|| Some(Beat::Prize { prize: self.upcoming(agenda)? }))
                .or_else(|| Some(agenda.result())),
        })
    }

    /// The prize that was presented last.
    fn prize_in_hand(&self) -> Option<usize> {
        self.beats.iter().rev().find_map(|beat| match beat {
            Beat::Prize { prize } | Beat::Winners { prize, .. } => Some(*prize),
            _ => None,
        })
    }
}
