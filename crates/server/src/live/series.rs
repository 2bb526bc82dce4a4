//! A series' people, its rounds and the host's remarks, and the awards that follow from them.

use std::ops::Deref;

use gunbai_draw::awards::{Attendance, Standing, TieBreak, awards};
use gunbai_draw::{Digest, DrawId, Label};

use super::people::People;
use super::round::{Round, Stage};
use crate::look::Look;
use crate::person::Person;
use crate::refusal::Refusal;
use crate::seat::Removal;
use crate::storage::remarks::RemarkRecord;
use crate::wire::{DroppedRound, RemarkKind, Reveal};

#[derive(Default)]
pub struct Series {
    pub people: People,
    /// From the first to the latest. Empty once the series is deleted.
    pub rounds: Vec<Round>,
    pub(super) remarks: Vec<RemarkRecord>,
    attendance_remarks: usize,
    pub deleted: Vec<DroppedRound>,
    pub look: Look,
}

/// A round, with the series around it.
#[derive(Clone, Copy)]
pub struct RoundView<'a> {
    pub series: &'a Series,
    pub round: &'a Round,
}

impl Series {
    pub fn restore(
        people: Vec<Person>,
        rounds: Vec<Round>,
        remarks: Vec<RemarkRecord>,
        deleted: Vec<DroppedRound>,
        look: Look,
    ) -> Self {
        let mut series = Self { rounds, deleted, look, ..Self::default() };
        people.into_iter().for_each(|person| series.people.put(person));
        for (seat, removal) in series.rounds.iter().flat_map(|round| round.removed.values()) {
            if *removal == Removal::ByHost {
                series.people.refuse_name(seat.person, &seat.name);
            }
        }
        remarks.into_iter().for_each(|remark| series.remark(remark));
        series.award();
        series
    }

    pub fn round(&self, id: DrawId) -> Result<RoundView<'_>, Refusal> {
        match (self.views().rfind(|round| round.id() == id), self.rounds.first()) {
            (Some(round), _) => Ok(round),
            (None, Some(first)) => Err(Refusal::RoundDeleted { series: first.id() }),
            (None, None) => Err(Refusal::NoSuchDraw),
        }
    }

    pub fn round_mut(&mut self, id: DrawId) -> Option<&mut Round> {
        self.rounds.iter_mut().rfind(|round| round.id() == id)
    }

    /// From the first round to the latest.
    pub fn views(&self) -> impl DoubleEndedIterator<Item = RoundView<'_>> {
        self.rounds.iter().map(|round| RoundView { series: self, round })
    }

    pub fn remove_seat(&mut self, id: DrawId, commitment: Digest, removal: Removal) {
        let round = self.rounds.iter_mut().find(|round| round.id() == id);
        if let Some(seat) = round.and_then(|round| round.remove(commitment, removal))
            && removal == Removal::ByHost
        {
            self.people.refuse_name(seat.person, &seat.name);
        }
    }

    pub fn remark(&mut self, remark: RemarkRecord) {
        let is_hidden = remark.kind == RemarkKind::Hidden;
        match remark.draw {
            Some(_) => self.attendance_remarks += 1,
            // Schema 2 hid a name again in each round.
            None if self.people.is_hidden(remark.person) == is_hidden => return,
            None => self.people.set_hidden(remark.person, is_hidden),
        }
        self.remarks.push(remark);
        self.drop_records();
    }

    pub fn delete_rounds(&mut self, ids: &[DrawId]) {
        self.rounds.retain(|round| !ids.contains(&round.id()));
        self.remarks.retain(|remark| remark.draw.is_none_or(|id| !ids.contains(&id)));
        self.attendance_remarks =
            self.remarks.iter().filter(|remark| remark.draw.is_some()).count();
    }

    /// The host's name for them, or else that of their latest seat.
    pub fn name_of<'a>(&'a self, person: &'a Person) -> Option<&'a Label> {
        let seated = |round: &'a Round| Some(&round.seats[round.seat_of(person.number)?].name);
        person.name.as_ref().or_else(|| self.rounds.iter().rev().find_map(seated))
    }

    /// In the order in which they were locked. A round held again must not hide the one before it.
    pub fn dropped_rounds(&self) -> Vec<DroppedRound> {
        let called_off = |round: RoundView| {
            let sealing = Some(round.sealing()).filter(|sealing| sealing.called_off)?;
            let (locked_at, dropped_at) =
                (sealing.locked_at?.cast_signed(), sealing.ended_at?.cast_signed());
            Some(DroppedRound {
                round: round.record.round.number,
                locked_at,
                roster: round.roster_hash()?,
                dropped_at,
                deleted: false,
            })
        };
        let mut dropped: Vec<_> =
            self.deleted.iter().cloned().chain(self.views().filter_map(called_off)).collect();
        dropped.sort_by_key(|round| round.locked_at);
        dropped
    }

    /// Differs whenever a phone could have something new to show. It is derived from what is
    /// stored, so that it means the same after a restart.
    pub fn revision(&self) -> usize {
        let of_round = |round: &Round| {
            // Two bytes of the hash tell one round, or one version of its terms, from another.
            let [high, low, ..] = round.record.terms.hash().to_bytes();
            let teams = round.teams.as_ref().map_or(0, |teams| 1 + usize::from(teams.checksum));
            let is_public =
                round.record.round.reveal == Reveal::Held && round.show.ceremony.has_ended;
            let stage = round.phase() as usize + 2 * usize::from(is_public);
            1 + usize::from(u16::from_be_bytes([high, low])) + stage + teams
        };
        self.rounds.iter().map(of_round).sum::<usize>() + self.attendance_remarks
    }

    /// Differs whenever a finished round's record could: also when a name is hidden or corrected.
    pub fn record_revision(&self) -> usize {
        self.revision() + self.remarks.len() + self.people.edits()
    }

    /// Works out every finished round's awards again. Tie-breaks come after their rounds, so going
    /// backwards finds each one's own order ready.
    pub(super) fn award(&mut self) {
        for at in (0..self.rounds.len()).rev() {
            let round = RoundView { series: self, round: &self.rounds[at] };
            let Ok(outcome) = round.outcome() else { continue };
            let tie_breaks: Vec<_> =
                round.tie_breaks().filter_map(|replay| round.result_of(replay)).collect();
            let attendance: Vec<_> = round.attendance().collect();
            let prizes =
                if round.record.round.tie.is_some() { &[] } else { round.record.terms.prizes() };
            let (order, rule) = (outcome.drawn_order(), round.record.round.absence);
            let (awards, has_prizes) =
                (awards(&order, prizes, &tie_breaks, &attendance, rule), !prizes.is_empty());
            if let Stage::Done(outcome) = &mut self.rounds[at].stage {
                outcome.set_awards(awards, has_prizes);
            }
        }
        self.drop_records();
    }

    fn drop_records(&mut self) {
        self.rounds.iter_mut().for_each(|round| drop(round.record_file.take()));
    }
}

impl Deref for RoundView<'_> {
    type Target = Round;

    fn deref(&self) -> &Round {
        self.round
    }
}

impl<'a> RoundView<'a> {
    /// The round whose tie this one replays.
    pub fn parent(self) -> Option<Self> {
        self.series.round(self.record.round.tie?.parent).ok()
    }

    /// The round whose prizes are at stake in this one: itself, unless it is a tie-break.
    pub fn root(self) -> Self {
        self.parent().map_or(self, Self::root)
    }

    /// Those of its own ties, oldest first.
    pub fn tie_breaks(self) -> impl Iterator<Item = Self> {
        let id = self.id();
        self.series
            .views()
            .filter(move |other| other.record.round.tie.is_some_and(|tie| tie.parent == id))
    }

    /// What was said of its seats' attendance, oldest first.
    pub(super) fn attendance(self) -> impl Iterator<Item = Attendance> {
        let root = Some(self.root().id());
        let remarks = self.series.remarks.iter().filter(move |remark| remark.draw == root);
        remarks.filter_map(move |&RemarkRecord { person, kind, .. }| {
            Some(Attendance { seat: self.seat_of(person)?, is_absent: kind == RemarkKind::Absent })
        })
    }

    fn result_of(self, replay: Self) -> Option<TieBreak> {
        let in_this_round = |&Standing { seat, place }| {
            Some(Standing { seat: self.seat_of(replay.seats[seat].person)?, place })
        };
        let order = replay.outcome().ok()?.awards().order.iter().filter_map(in_this_round);
        Some(TieBreak { place: replay.record.round.tie?.place, order: order.collect() })
    }
}
