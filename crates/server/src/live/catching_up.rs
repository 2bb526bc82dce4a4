//! The slow work that follows a commit in format 2, done away from the database's thread.

use gunbai_draw::{AnyTranscript, Fault, Roster, format2};

use super::LiveDraw;
use super::outcome::Outcome;
use super::round::Stage;
use crate::aside;
use crate::packed::Packed;
use crate::refusal::Refusal;
use crate::seat::Seat;
use crate::storage::progress::Progress;
use crate::wire::{Phase, RosterFile, RosterSeat};

/// A copy of what the work needs, so that the series is not locked while it runs.
pub(super) struct Backlog {
    pub terms: format2::Terms,
    pub progress: Progress,
    pub seats: Vec<format2::Seat>,
    pub needs_roster: bool,
}

pub(super) struct CaughtUp {
    pub roster: Option<Roster>,
    pub stage: Stage,
}

impl Backlog {
    pub fn work_off(self) -> Result<CaughtUp, Fault> {
        let Self { terms, progress: Progress { phase, beacon_round, value, .. }, seats, .. } = self;
        let roster = self.needs_roster.then(|| terms.roster(&seats, beacon_round)).flatten();
        let stage = match value {
            Some(value) => {
                let transcript = format2::Transcript::new(terms, seats, beacon_round, &value)?;
                Stage::Done(Outcome::new(AnyTranscript::Format2(transcript)).into())
            }
            None if phase == Phase::Void => Stage::Void,
            None => Stage::AwaitingValue,
        };
        Ok(CaughtUp { roster, stage })
    }
}

impl LiveDraw {
    /// Hashes the roster and ranks the seats, as far as what is stored allows, and shows them.
    /// The caller holds the series' turn.
    pub async fn catch_up(&self) -> Result<(), Refusal> {
        if let Some(backlog) = self.read_aside(|round| round.backlog()).await? {
            let caught_up =
                aside(|| backlog.work_off()).await.expect("each seat and the value were checked");
            self.series.change_results(self.in_round(|round| round.catch_up(caught_up)));
        }
        Ok(())
    }

    /// Written once, however many ask.
    pub async fn roster_file(&self) -> Result<Packed, Refusal> {
        self.record.terms.format2().ok_or(Refusal::NotSealed)?;
        let (roster, file) = self.read(|round| {
            round.roster().map(|roster| (roster.hash(), round.roster_file.clone()))
        })??;
        let write = async || {
            let entry = |seat: &Seat| RosterSeat {
                name: seat.name.clone(),
                tickets: seat.tickets,
                commitment: seat.opening.map(|_| seat.commitment),
            };
            let copy = self.read_aside(move |round| RosterFile {
                seats: round.seats.iter().map(entry).collect(),
                round: round.progress.beacon_round,
                roster,
            });
            let copy = copy.await?;
            Ok(aside(move || Packed::json(&copy)).await)
        };
        file.get_or_try_init(write).await.cloned()
    }
}
