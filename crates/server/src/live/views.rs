//! A round as each kind of visitor sees it.

use gunbai_draw::{Digest, DrawId};
use tokio::time::Instant;

use super::LONG_POLL_SECONDS;
use super::series::RoundView;
use crate::ceremony::NAMES_AT_ONCE;
use crate::refusal::Refusal;
use crate::terms::Terms;
use crate::wire::{
    Addresses, DrawView, FormatView, ListedSeat, News, Phase, RoundBrief, ScreenView, Sealing,
    SeatList, SeatPhase, SeatProof, SeatView, TieOf,
};

const LISTED_SEATS: usize = 100;
/// What a waiting crowd may ask of the venue's network.
const POLLS_PER_SECOND: u64 = 500;
/// For a phone to give up on an overdue poll, ask again and open.
const RECOVERY_SECONDS: u64 = 6;
/// With nothing to open, a dead connection only delays a phone's news, by about this long.
const CALM_POLL_SECONDS: u64 = 10;

impl RoundView<'_> {
    pub fn draw_view(self) -> DrawView {
        let (terms, round) = (&self.record.terms, &self.record.round);
        DrawView {
            id: terms.id(),
            title: terms.title().clone(),
            hands: terms.hands().to_string(),
            format: match terms {
                Terms::Format1(format1) => FormatView::Format1 {
                    mode: format1.mode(),
                    opening_seconds: format1.opening_seconds(),
                },
                Terms::Format2(format2) => FormatView::Format2 {
                    source: format2.source().clone().into(),
                    closes_at: format2.closes_at(),
                    seating: round.seating,
                    roster: self.roster_hash(),
                    sealing: self.sealing(),
                },
            },
            prizes: terms.prizes().to_vec(),
            terms: terms.hash(),
            phase: self.phase(),
            seat_count: self.seats.len(),
            series: round.series,
            round: round.number,
            players: round.players,
            by_invitation: round.by_invitation,
            absence: self.root().record.round.absence,
            limited: round.only.is_some(),
            reveal: round.reveal,
            held: self.is_held(),
            rehearsal: round.is_rehearsal,
            tie_of: self.tie_of(),
        }
    }

    pub fn brief(self) -> RoundBrief {
        let number = self.record.round.number;
        RoundBrief {
            id: self.id(),
            number,
            phase: self.phase(),
            held: self.is_held(),
            tie_of: self.tie_of(),
        }
    }

    pub fn news(self) -> News {
        News {
            revision: self.series.revision(),
            phase: self.phase(),
            held: self.is_held(),
            next: self.next(),
            terms: self.record.terms.hash(),
            sealing: self.record.terms.format2().map(|_| self.sealing()),
        }
    }

    pub fn seat_phase(self, commitment: Digest, for_host: bool) -> Result<SeatPhase, Refusal> {
        let seat = self.number(commitment)?;
        Ok(match self.phase() {
            Phase::Open => SeatPhase::Open,
            Phase::Locked => SeatPhase::Locked,
            Phase::Done if !for_host && self.withholds(seat) => SeatPhase::Held,
            Phase::Done => SeatPhase::Done,
            Phase::Void => SeatPhase::Void,
        })
    }

    pub fn seat_view(self, commitment: Digest, for_host: bool) -> Result<SeatView, Refusal> {
        let seat = self.number(commitment)?;
        let person = self.seats[seat].person;
        let Some(roster) = &self.roster else {
            let namesake = self.namesakes.is_namesake(seat).then_some(seat);
            return Ok(SeatView::Open { wait: self.advised_wait(), namesake, person });
        };
        let proof = SeatProof {
            seat,
            person,
            seat_count: self.seats.len(),
            roster: roster.hash(),
            proof: roster.proof(seat).expect("the roster holds every seat"),
            sealing: self.record.terms.format2().map(|_| self.sealing()),
        };
        Ok(match self.seat_phase(commitment, for_host)? {
            SeatPhase::Void => SeatView::Void(proof),
            SeatPhase::Held => SeatView::Held { proof, held: true },
            SeatPhase::Done => SeatView::Done { proof, result: self.result(seat)? },
            SeatPhase::Open | SeatPhase::Locked => SeatView::Locked(proof),
        })
    }

    /// Differs after every change to the round or to its people.
    pub fn screen_revision(self) -> usize {
        // A removal takes away a seat and perhaps an opening, and must still add one.
        let seats = self.seats.len() + 3 * self.removed.len() + self.opened;
        let people = self.series.people.revision() + self.series.remarks.len();
        let edits = self.progress.edits + self.show.ceremony.step + self.series.look.edits;
        self.series.revision() + people + seats + edits as usize
    }

    pub fn screen(self, addresses: Addresses, relays: Vec<String>) -> ScreenView {
        let shown = if self.phase() == Phase::Open { NAMES_AT_ONCE } else { 0 };
        let ms_until = |deadline: Instant| (deadline - Instant::now()).as_millis() as u64;
        ScreenView {
            revision: self.screen_revision(),
            phase: self.phase(),
            terms: self.record.terms.hash(),
            seat_count: self.seats.len(),
            opened_count: self.opened,
            expected: self.progress.expected,
            paused: self.progress.is_paused,
            arrivals: (0..self.seats.len()).rev().take(shown).map(|s| self.listed(s)).collect(),
            roster: self.roster_hash(),
            opening_ms_left: self.deadline().map(ms_until),
            next: self.next(),
            rounds: self.series.views().map(RoundView::brief).collect(),
            dropped_rounds: self.series.dropped_rounds(),
            only: self.record.round.only.clone(),
            spread: self.teams.as_ref().and_then(|teams| teams.deal.spread.clone()),
            created_at: self.record.created_at,
            sealing: self.sealing(),
            dice: self.progress.dice.clone(),
            relays,
            record_revision: self.series.record_revision(),
            ceremony: self.ceremony_view(),
            look: self.series.look.view(self.root().record.terms.prizes()),
            addresses,
        }
    }

    pub fn search(self, part_of_name: &str) -> SeatList {
        let mut found = self.namesakes.search(part_of_name).rev();
        let seats: Vec<_> = found.by_ref().take(LISTED_SEATS).map(|s| self.listed(s)).collect();
        SeatList { found: seats.len() + found.count(), seats }
    }

    pub(super) fn listed(self, number: usize) -> ListedSeat {
        let seat = &self.seats[number];
        ListedSeat {
            seat: number,
            person: seat.person,
            name: seat.name.clone(),
            commitment: seat.commitment,
            namesake: self.namesakes.is_namesake(number),
            hidden: self.series.people.hides(seat),
        }
    }

    /// A phone finds that its connection died only when a poll is overdue, and must then still have
    /// time to open. A larger crowd polls less often, as far as that allows.
    fn advised_wait(self) -> u64 {
        let for_the_network = self.seats.len() as u64 / POLLS_PER_SECOND;
        let Some(window) = self.record.terms.format1().map(|terms| terms.opening_seconds()) else {
            return for_the_network.clamp(CALM_POLL_SECONDS, LONG_POLL_SECONDS);
        };
        let longest = window.saturating_sub(RECOVERY_SECONDS);
        (window / 3).max(for_the_network).min(longest).clamp(2, LONG_POLL_SECONDS)
    }

    /// No more than the phase shows, though more may be stored already.
    pub(super) fn sealing(self) -> Sealing {
        let (phase, progress) = (self.phase(), &self.progress);
        let mut sealing = Sealing { page_rolls: progress.page_rolls, ..Sealing::default() };
        if self.roster.is_some() {
            sealing.locked_at = progress.locked_at;
            sealing.beacon_round = progress.beacon_round;
            sealing.called_off = phase == Phase::Void && self.record.terms.format2().is_some();
        }
        if !self.is_under_way() {
            sealing.value = progress.value.clone();
            sealing.ended_at = progress.ended_at;
        }
        sealing
    }

    pub fn roster_hash(self) -> Option<Digest> {
        self.roster.as_ref().map(|roster| roster.hash())
    }

    fn next(self) -> Option<DrawId> {
        self.series.rounds.last().map(|latest| latest.id()).filter(|&latest| latest != self.id())
    }

    fn tie_of(self) -> Option<TieOf> {
        let (parent, place) = (self.parent()?, self.record.round.tie?.place);
        Some(TieOf { id: parent.id(), round: parent.record.round.number, place })
    }
}
