//! What changes about a draw. Its changes follow a commit and decide nothing: see `hall`.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;
use std::time::Duration;

use gunbai_draw::{Digest, DrawId, Fault, Opening, Roster, Seat, Terms, Transcript};
use tokio::time::Instant;

use super::namesakes::Namesakes;
use super::outcome::Outcome;
use crate::packed::Packed;
use crate::refusal::Refusal;
use crate::storage::draws::RoundInSeries;
use crate::storage::remarks::RemarkRecord;
use crate::storage::seats::SeatRecord;
use crate::wire::{Phase, RemarkKind};

#[derive(Default)]
pub struct State {
    pub(super) seats: Vec<Seat>,
    numbers: HashMap<Digest, usize>,
    pub(super) namesakes: Namesakes,
    pub(super) removed: HashSet<Digest>,
    pub(super) opened: usize,
    /// `None` while open.
    pub(super) lock: Option<Lock>,
    pub(super) remarks: Vec<RemarkRecord>,
    pub(super) attendance_remarks: usize,
    pub(super) hidden: HashSet<Digest>,
    /// Made on request, and dropped when it changes.
    pub(super) record: OnceLock<Packed>,
    /// The latest round of the series, if that is not this one.
    pub(super) next: Option<DrawId>,
    pub(super) is_deleted: bool,
}

pub(super) struct Lock {
    pub roster: Roster,
    pub stage: Stage,
}

pub(super) enum Stage {
    Opening { until: Instant },
    Done(Outcome),
    Void,
}

impl State {
    /// A locked draw gets a full opening window from now.
    pub fn restore(
        terms: &Terms,
        phase: Phase,
        seats: Vec<SeatRecord>,
        remarks: Vec<RemarkRecord>,
    ) -> Result<Self, Fault> {
        let mut state = Self::default();
        for SeatRecord { seat, removed, .. } in seats {
            if removed {
                state.removed.insert(seat.commitment);
            } else {
                state.add(seat);
            }
        }
        if phase != Phase::Open {
            state.lock(terms);
        }
        if matches!(phase, Phase::Done | Phase::Void) {
            state.end(terms)?;
        }
        remarks.into_iter().for_each(|remark| state.remark(remark));
        Ok(state)
    }

    pub fn add(&mut self, seat: Seat) {
        self.numbers.insert(seat.commitment, self.seats.len());
        self.namesakes.push(seat.name.as_str());
        self.opened += usize::from(seat.opening.is_some());
        self.seats.push(seat);
    }

    pub fn remove(&mut self, commitment: Digest) {
        let Some(seat) = self.numbers.remove(&commitment) else { return };
        self.seats.remove(seat);
        self.namesakes.remove(seat);
        self.numbers.values_mut().for_each(|number| *number -= usize::from(*number > seat));
        self.removed.insert(commitment);
    }

    pub fn lock(&mut self, terms: &Terms) {
        let until = Instant::now() + Duration::from_secs(terms.opening_seconds());
        let lock = |roster| Lock { roster, stage: Stage::Opening { until } };
        self.lock = Roster::new(terms, &self.seats).map(lock);
    }

    pub fn extend_window(&mut self, later: Instant) {
        if let Some(Lock { stage: Stage::Opening { until }, .. }) = &mut self.lock {
            *until = later;
        }
    }

    pub fn open(&mut self, commitment: Digest, opening: Opening) {
        self.seats[self.numbers[&commitment]].opening = Some(opening);
        self.opened += 1;
    }

    pub fn end(&mut self, terms: &Terms) -> Result<(), Fault> {
        let Some(lock) = &mut self.lock else { return Ok(()) };
        lock.stage = match self.opened {
            0 => Stage::Void,
            _ => Stage::Done(Outcome::new(Transcript::new(terms.clone(), self.seats.clone())?)),
        };
        Ok(())
    }

    pub fn remark(&mut self, remark: RemarkRecord) {
        match remark.kind {
            RemarkKind::Hidden => drop(self.hidden.insert(remark.commitment)),
            RemarkKind::Shown => drop(self.hidden.remove(&remark.commitment)),
            RemarkKind::Absent | RemarkKind::Present => {
                self.attendance_remarks += 1;
                if let (Ok(seat), Some(outcome)) =
                    (self.number(remark.commitment), self.outcome_mut())
                {
                    outcome.set_absent(seat, remark.kind == RemarkKind::Absent);
                }
            }
        }
        self.remarks.push(remark);
        self.record.take();
    }

    /// `id` is this draw's, and `rounds` are all that its series now has.
    pub fn place_in_series(&mut self, id: DrawId, rounds: &[RoundInSeries]) {
        let mut from_this = rounds.iter().skip_while(|round| round.id != id);
        self.is_deleted = from_this.next().is_none();
        self.next = from_this.clone().last().map(|latest| latest.id);
        if let Some(outcome) = self.outcome_mut() {
            outcome.replayed_place =
                from_this.next().and_then(|next| Some(next.tied_place? as usize));
        }
        self.record.take();
    }

    pub fn phase(&self) -> Phase {
        match self.stage() {
            None => Phase::Open,
            Some(Stage::Opening { .. }) => Phase::Locked,
            Some(Stage::Done(_)) => Phase::Done,
            Some(Stage::Void) => Phase::Void,
        }
    }

    /// When opening ends, if it is under way.
    pub fn deadline(&self) -> Option<Instant> {
        match self.stage()? {
            Stage::Opening { until } => Some(*until),
            _ => None,
        }
    }

    pub fn outcome(&self) -> Result<&Outcome, Refusal> {
        match self.stage() {
            Some(Stage::Done(outcome)) => Ok(outcome),
            Some(Stage::Void) => Err(Refusal::Void),
            _ => Err(Refusal::NotDone),
        }
    }

    pub(super) fn number(&self, commitment: Digest) -> Result<usize, Refusal> {
        match self.numbers.get(&commitment) {
            Some(&seat) => Ok(seat),
            None if self.removed.contains(&commitment) => Err(Refusal::SeatRemoved),
            None => Err(Refusal::NoSuchSeat),
        }
    }

    fn outcome_mut(&mut self) -> Option<&mut Outcome> {
        match &mut self.lock.as_mut()?.stage {
            Stage::Done(outcome) => Some(outcome),
            _ => None,
        }
    }

    fn stage(&self) -> Option<&Stage> {
        self.lock.as_ref().map(|lock| &lock.stage)
    }
}
