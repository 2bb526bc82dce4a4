//! Deleting draws, so that their names leave the disk.

use std::sync::Arc;

use rusqlite::Connection;
use tokio::time::sleep;

use super::{Hall, STORAGE_RETRY, require_latest};
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::draws::{self, DrawRecord};
use crate::wire::Phase;

impl Hall {
    /// Later rounds go with it, or else prevent it: they need its winners, codes and invitations.
    pub async fn delete(
        self: &Arc<Self>,
        draw: Arc<LiveDraw>,
        with_later: bool,
    ) -> Result<(), Refusal> {
        let work = move |sql: &Connection, draw: &DrawRecord, _| {
            if !with_later {
                require_latest(sql, draw)?;
            }
            // Whoever sees the openings first could otherwise cancel a result.
            if draws::rounds(sql, draw.round.series)?
                .iter()
                .any(|round| round.phase == Phase::Locked)
            {
                return Err(Refusal::NotDone.into());
            }
            draws::delete_from(sql, draw.round)?;
            Ok(Some(draws::rounds(sql, draw.round.series)?))
        };
        let hall = self.clone();
        let publish = move |draw: &Arc<LiveDraw>, rounds: Vec<_>| {
            hall.publish_series(draw.record.round.series, &rounds);
        };
        self.change(draw, work, publish).await?;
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
