//! A draw's state as each kind of visitor sees it.
//!
//! Revisions are derived from what is stored, so that they mean the same after a restart.

use gunbai_draw::{Digest, Terms};
use tokio::time::Instant;

use super::LONG_POLL_SECONDS;
use super::state::{Lock, Stage, State};
use crate::packed::Packed;
use crate::refusal::Refusal;
use crate::storage::draws::DrawRecord;
use crate::storage::remarks::RemarkRecord;
use crate::wire::{
    Addresses, DrawView, ListedSeat, News, Record, Remark, ScreenView, SeatList, SeatProof,
    SeatView,
};

/// About as many names as a big screen can show.
const SHOWN_ARRIVALS: usize = 60;
const LISTED_SEATS: usize = 100;
/// What a waiting crowd may ask of the venue's network.
const POLLS_PER_SECOND: u64 = 500;
/// For a phone to give up on an overdue poll, ask again and open.
const RECOVERY_SECONDS: u64 = 6;

impl State {
    pub fn view(&self, DrawRecord { terms, round, .. }: &DrawRecord) -> DrawView {
        DrawView {
            id: terms.id(),
            title: terms.title().clone(),
            hands: terms.hands().to_string(),
            mode: terms.mode(),
            opening_seconds: terms.opening_seconds(),
            prizes: terms.prizes().to_vec(),
            terms: terms.hash(),
            phase: self.phase(),
            seat_count: self.seats.len(),
            series: round.series,
            round: round.number,
            players: round.players,
            by_invitation: round.by_invitation,
        }
    }

    pub fn news(&self) -> News {
        // Two bytes of a random id tell one next round from another.
        let next = self.next.map_or(0, |id| {
            let [high, low, ..] = id.to_bytes();
            1 + usize::from(u16::from_be_bytes([high, low]))
        });
        let revision = self.phase() as usize + self.attendance_remarks + next;
        News { revision, phase: self.phase(), next: self.next }
    }

    pub fn seat_view(&self, terms: &Terms, commitment: Digest) -> Result<SeatView, Refusal> {
        let seat = self.number(commitment)?;
        let Some(Lock { roster, stage }) = &self.lock else {
            let namesake = self.namesakes.is_namesake(seat).then_some(seat);
            return Ok(SeatView::Open { wait: self.advised_wait(terms), namesake });
        };
        let proof = SeatProof {
            seat,
            seat_count: self.seats.len(),
            roster: roster.hash(),
            proof: roster.proof(seat).expect("the roster holds every seat"),
        };
        Ok(match stage {
            Stage::Opening { .. } => SeatView::Locked(proof),
            Stage::Void => SeatView::Void(proof),
            Stage::Done(outcome) => SeatView::Done { proof, result: outcome.result(seat) },
        })
    }

    /// A phone finds that its connection died only when a poll is overdue, and must then still have
    /// time to open. A larger crowd polls less often, as far as that allows.
    fn advised_wait(&self, terms: &Terms) -> u64 {
        let (window, for_the_network) =
            (terms.opening_seconds(), self.seats.len() as u64 / POLLS_PER_SECOND);
        let longest = window.saturating_sub(RECOVERY_SECONDS);
        (window / 3).max(for_the_network).min(longest).clamp(2, LONG_POLL_SECONDS)
    }

    pub fn screen_revision(&self) -> usize {
        let other_remarks = self.remarks.len() - self.attendance_remarks;
        let seats = self.seats.len() + 2 * self.removed.len() + self.opened;
        self.news().revision + other_remarks + seats
    }

    pub fn screen(&self, addresses: Addresses) -> ScreenView {
        let shown = if self.lock.is_none() { SHOWN_ARRIVALS } else { 0 };
        let ms_until = |deadline: Instant| (deadline - Instant::now()).as_millis() as u64;
        ScreenView {
            revision: self.screen_revision(),
            phase: self.phase(),
            seat_count: self.seats.len(),
            opened_count: self.opened,
            arrivals: (0..self.seats.len()).rev().take(shown).map(|s| self.listed(s)).collect(),
            roster: self.lock.as_ref().map(|lock| lock.roster.hash()),
            opening_ms_left: self.deadline().map(ms_until),
            next: self.next,
            addresses,
        }
    }

    pub fn search(&self, part_of_name: &str) -> SeatList {
        let mut found = self.namesakes.search(part_of_name).rev();
        let seats: Vec<_> = found.by_ref().take(LISTED_SEATS).map(|s| self.listed(s)).collect();
        SeatList { found: seats.len() + found.count(), seats }
    }

    pub fn record(&self) -> Result<Packed, Refusal> {
        let replayed_place = self.outcome()?.replayed_place;
        let remark = |&RemarkRecord { commitment, kind, made_at }| {
            Some(Remark { seat: self.number(commitment).ok()?, kind, made_at })
        };
        let pack = || {
            let remarks = self.remarks.iter().filter_map(remark).collect();
            let namesakes = (0..self.seats.len()).filter(|&seat| self.namesakes.is_namesake(seat));
            let record = Record { remarks, namesakes: namesakes.collect(), replayed_place };
            Packed::new(serde_json::to_vec(&record).expect("integers and words always serialize"))
        };
        Ok(self.record.get_or_init(pack).clone())
    }

    fn listed(&self, seat: usize) -> ListedSeat {
        ListedSeat {
            seat,
            name: self.seats[seat].name.clone(),
            commitment: self.seats[seat].commitment,
            namesake: self.namesakes.is_namesake(seat),
            hidden: self.hidden.contains(&self.seats[seat].commitment),
        }
    }
}
