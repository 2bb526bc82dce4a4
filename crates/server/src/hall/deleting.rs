//! Deleting rounds, so that their names leave the disk.

use std::sync::Arc;

use rusqlite::Connection;
use tokio::time::sleep;

use super::{Hall, STORAGE_RETRY};
use crate::live::{LiveDraw, RoundView};
use crate::refusal::Refusal;
use crate::storage::{deleted_rounds, draws, progress};
use crate::wire::Phase;

impl Hall {
    /// Later rounds go with it, or else prevent it: who plays in them may hang on its result.
    pub async fn delete(self: &Arc<Self>, draw: LiveDraw, with_later: bool) -> Result<(), Refusal> {
        let turn = draw.series.turn.lock().await;
        let work = move |sql: &Connection, draw: &LiveDraw, _| {
            let (state, series) = (draw.series.state(), draw.record.round.series);
            let first = state.round(draw.id())?;
            let later = || {
                state.views().filter(|round| round.record.round.number > first.record.round.number)
            };
            if !with_later && later().any(|round| depends_on(round, first)) {
                return Err(Refusal::NotLatestRound.into());
            }
            let doomed: Vec<_> =
                [first].into_iter().chain(later().filter(|_| with_later)).collect();
            for round in &doomed {
                // Whoever sees the openings first could otherwise cancel a result. One that memory
                // has yet to show would lose its fingerprint.
                let stored = progress::phase(sql, round.record.key)?;
                if stored == Some(Phase::Locked) || stored != Some(round.phase()) {
                    return Err(Refusal::NotDone.into());
                }
            }
            if draws::rounds(sql, series)?.len() != state.rounds.len() {
                return Err(Refusal::Crowded.into());
            }
            // The first round goes last, and takes the series' people and these traces with it.
            for round in doomed.iter().rev() {
                deleted_rounds::insert(sql, round.record.key, round.roster_hash())?;
                draws::delete(sql, round.record.key)?;
            }
            let ids: Vec<_> = doomed.iter().map(|round| round.id()).collect();
            Ok(Some((ids, deleted_rounds::locked(sql, series)?)))
        };
        let hall = self.clone();
        let publish = move |draw: &LiveDraw, (ids, deleted): (Vec<_>, _)| {
            draw.series.change_results(|series| {
                series.delete_rounds(&ids);
                series.deleted = deleted;
            });
            hall.keep(&draw.series);
        };
        self.commit(draw.clone(), work, publish).await?;
        drop(turn);
        self.erase_traces().await;
        Ok(())
    }

    /// At once if it can, and otherwise as soon as it can.
    pub(super) async fn erase_traces(self: &Arc<Self>) {
        if self.database.erase_traces().await {
            return;
        }
        let hall = Arc::downgrade(self);
        self.runtime.spawn(async move {
            while let Some(hall) = hall.upgrade()
                && !hall.database.erase_traces().await
            {
                sleep(STORAGE_RETRY).await;
            }
        });
    }
}

/// Only the tie-breaks of other ties owe nothing to a tie-break.
fn depends_on(later: RoundView, round: RoundView) -> bool {
    let mut ancestors = std::iter::successors(later.parent(), |ancestor| ancestor.parent());
    round.parent().is_none()
        || later.parent().is_none()
        || ancestors.any(|one| one.id() == round.id())
}
