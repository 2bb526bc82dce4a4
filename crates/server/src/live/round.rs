//! What changes about one round. Its changes follow a commit and decide nothing: see `hall`.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use gunbai_draw::{AnyTranscript, Digest, DrawId, Fault, Opening, Roster, Transcript};
use tokio::sync::OnceCell;
use tokio::time::Instant;

use super::catching_up::{Backlog, CaughtUp};
use super::namesakes::Namesakes;
use super::outcome::Outcome;
use super::show::Show;
use crate::ceremony::Ceremony;
use crate::packed::Packed;
use crate::person::PersonNumber;
use crate::refusal::Refusal;
use crate::seat::{Removal, Seat};
use crate::storage::draws::DrawRecord;
use crate::storage::progress::Progress;
use crate::storage::seats::SeatRecord;
use crate::storage::teams::Deal;
use crate::wire::{Phase, Reveal, Span};

pub struct Round {
    pub record: Arc<DrawRecord>,
    /// As stored. In format 2 it runs ahead of `stage` while the roster or the ranking is made.
    pub progress: Progress,
    pub(super) stage: Stage,
    pub(super) roster: Option<Roster>,
    pub(super) seats: Vec<Seat>,
    numbers: HashMap<Digest, usize>,
    commitments: HashMap<PersonNumber, Digest>,
    pub(super) namesakes: Namesakes,
    pub(super) removed: HashMap<Digest, (Seat, Removal)>,
    pub(super) opened: usize,
    pub(super) teams: Option<Teams>,
    pub show: Show,
    /// Both are made on request. The record is dropped whenever it may have changed.
    pub(super) record_file: OnceLock<Packed>,
    pub(super) roster_file: Arc<OnceCell<Packed>>,
}

/// What visitors see.
#[derive(Default)]
pub(super) enum Stage {
    #[default]
    Open,
    Opening {
        until: Instant,
    },
    AwaitingValue,
    Done(Box<Outcome>),
    Void,
}

pub(super) struct Teams {
    pub deal: Deal,
    /// By seat, from 1.
    pub numbers: Vec<usize>,
    /// Tells one deal from another.
    pub checksum: u16,
}

impl Round {
    /// With no seats.
    pub fn new(record: DrawRecord, progress: Progress) -> Self {
        let (stage, roster, seats, numbers, commitments, namesakes) = Default::default();
        let (removed, opened, teams, record_file, roster_file) = Default::default();
        // With nothing held, nobody need be at the screen to move it.
        let show = Show::new(Ceremony::new(record.round.reveal == Reveal::AtOnce));
        let record = Arc::new(record);
        Self {
            show,
            record,
            progress,
            stage,
            roster,
            seats,
            numbers,
            commitments,
            namesakes,
            removed,
            opened,
            teams,
            record_file,
            roster_file,
        }
    }

    /// A locked draw in format 1 gets a full opening window from now.
    pub fn restore(
        mut self,
        seats: Vec<SeatRecord>,
        teams: Option<Deal>,
        ceremony: Option<Ceremony>,
    ) -> Result<Self, Fault> {
        for SeatRecord { seat, removal } in seats {
            match removal {
                Some(removal) => drop(self.removed.insert(seat.commitment, (seat, removal))),
                None => self.add(seat),
            }
        }
        if self.record.terms.format1().is_some() && self.progress.phase != Phase::Open {
            self.begin_opening();
            if self.progress.phase != Phase::Locked {
                self.end_opening()?;
            }
        }
        if let Some(backlog) = self.backlog() {
            self.catch_up(backlog.work_off()?);
        }
        self.set_teams(teams);
        self.show = ceremony.map_or(self.show, Show::new);
        Ok(self)
    }

    pub fn add(&mut self, seat: Seat) {
        self.numbers.insert(seat.commitment, self.seats.len());
        self.commitments.insert(seat.person, seat.commitment);
        self.namesakes.push(seat.name.as_str());
        self.opened += usize::from(seat.opening.is_some());
        self.seats.push(seat);
    }

    pub(super) fn remove(&mut self, commitment: Digest, removal: Removal) -> Option<&Seat> {
        let number = self.numbers.remove(&commitment)?;
        let seat = self.seats.remove(number);
        self.commitments.remove(&seat.person);
        self.opened -= usize::from(seat.opening.is_some());
        self.namesakes.remove(number);
        self.numbers.values_mut().for_each(|later| *later -= usize::from(*later > number));
        Some(&self.removed.entry(commitment).or_insert((seat, removal)).0)
    }

    /// In one pass, where removing each by itself would take one for each.
    pub fn remove_burst(&mut self, Span { from, to }: Span) {
        let is_in = |seat: &Seat| (from..=to).contains(&seat.joined_at);
        self.namesakes.retain(|number| !is_in(&self.seats[number]));
        for seat in self.seats.extract_if(.., |seat| is_in(seat)) {
            self.commitments.remove(&seat.person);
            self.opened -= usize::from(seat.opening.is_some());
            self.removed.insert(seat.commitment, (seat, Removal::InBurst));
        }
        self.numbers = self.seats.iter().map(|seat| seat.commitment).zip(0..).collect();
    }

    /// Format 1's lock.
    pub fn begin_opening(&mut self) {
        let (terms, seats) = (&self.record.terms, self.seats.iter().map(Seat::in_format1));
        self.roster =
            terms.format1().and_then(|terms| Roster::new(terms, &seats.collect::<Vec<_>>()));
        self.stage = Stage::Opening { until: Instant::now() + terms.opening_window() };
    }

    pub fn extend_window(&mut self, later: Instant) {
        if let Stage::Opening { until } = &mut self.stage {
            *until = later;
        }
    }

    pub fn open(&mut self, commitment: Digest, opening: Opening) {
        self.seats[self.numbers[&commitment]].opening = Some(opening);
        self.opened += 1;
    }

    pub fn end_opening(&mut self) -> Result<(), Fault> {
        self.stage = match self.record.terms.format1() {
            Some(terms) if self.opened > 0 => {
                let seats = self.seats.iter().map(Seat::in_format1).collect();
                let transcript = AnyTranscript::Format1(Transcript::new(terms.clone(), seats)?);
                Stage::Done(Outcome::new(transcript).into())
            }
            _ => Stage::Void,
        };
        Ok(())
    }

    /// In format 2: joining has ended, but the roster is not fixed yet.
    pub fn is_closing(&self) -> bool {
        self.progress.phase == Phase::Locked && self.progress.locked_at.is_none()
    }

    /// What a draw in format 2 has stored, and does not show yet.
    pub(super) fn backlog(&self) -> Option<Backlog> {
        let is_behind = self.progress.phase != self.phase() && !self.is_closing();
        Some(Backlog {
            terms: self.record.terms.format2().filter(|_| is_behind)?.clone(),
            progress: self.progress.clone(),
            seats: self.seats.iter().map(Seat::in_format2).collect(),
            needs_roster: self.roster.is_none(),
        })
    }

    pub(super) fn catch_up(&mut self, CaughtUp { roster, stage }: CaughtUp) {
        self.roster = self.roster.take().or(roster);
        self.stage = stage;
    }

    pub fn set_teams(&mut self, deal: Option<Deal>) {
        self.teams = deal.map(|deal| {
            let mut numbers = vec![0; self.seats.len()];
            for (team, number) in deal.teams.iter().zip(1..) {
                team.iter().for_each(|&seat| numbers[seat] = number);
            }
            let checksum =
                numbers.iter().fold(1u16, |sum, &team| sum.wrapping_mul(31) ^ team as u16);
            Teams { deal, numbers, checksum }
        });
    }

    pub fn id(&self) -> DrawId {
        self.record.terms.id()
    }

    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Open => Phase::Open,
            Stage::Opening { .. } | Stage::AwaitingValue => Phase::Locked,
            Stage::Done(_) => Phase::Done,
            Stage::Void => Phase::Void,
        }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.phase(), Phase::Open | Phase::Locked)
    }

    /// When opening ends, if it is under way.
    pub fn deadline(&self) -> Option<Instant> {
        if let Stage::Opening { until } = self.stage { Some(until) } else { None }
    }

    pub fn roster(&self) -> Result<&Roster, Refusal> {
        let is_void = self.phase() == Phase::Void;
        self.roster.as_ref().ok_or(if is_void { Refusal::Void } else { Refusal::NotLocked })
    }

    pub fn outcome(&self) -> Result<&Outcome, Refusal> {
        match &self.stage {
            Stage::Done(outcome) => Ok(outcome),
            Stage::Void => Err(Refusal::Void),
            _ => Err(Refusal::NotDone),
        }
    }

    /// In joining order. Until the lock, removing one renumbers those after it.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn removed_count(&self) -> usize {
        self.removed.len()
    }

    pub fn seat_of(&self, person: PersonNumber) -> Option<usize> {
        Some(self.numbers[self.commitments.get(&person)?])
    }

    pub fn number(&self, commitment: Digest) -> Result<usize, Refusal> {
        match (self.numbers.get(&commitment), self.removed.get(&commitment)) {
            (Some(&seat), _) => Ok(seat),
            (_, Some((_, removal))) => Err(removal.refusal()),
            _ => Err(Refusal::NoSuchSeat),
        }
    }
}
