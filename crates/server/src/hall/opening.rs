//! From the lock to the end of opening.

use std::sync::Arc;
use std::time::Duration;

use gunbai_draw::{Digest, Opening};
use rusqlite::Connection;
use tokio::time::{Instant, sleep, sleep_until};

use super::{Hall, STORAGE_RETRY};
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::draws::{self, DrawRecord};
use crate::storage::seats;
use crate::wire::Phase;

impl Hall {
    pub async fn lock(self: &Arc<Self>, draw: Arc<LiveDraw>) -> Result<Phase, Refusal> {
        let work = |sql: &Connection, draw: &DrawRecord, phase| {
            if phase != Phase::Open {
                return Ok(None);
            }
            if !seats::any_unopened(sql, draw.key)? {
                return Err(Refusal::NoSeats.into());
            }
            Ok(Some(draws::set_phase(sql, draw.key, Phase::Locked)?))
        };
        let hall = self.clone();
        let publish = move |draw: &Arc<LiveDraw>, ()| {
            draw.change(|state| state.lock(&draw.record.terms));
            hall.end_opening_on_time(draw.clone());
        };
        self.change(draw, work, publish).await
    }

    pub async fn open(
        &self,
        draw: Arc<LiveDraw>,
        commitment: Digest,
        opening: Opening,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, DrawRecord { key, terms, .. }: &DrawRecord, phase| {
            let known = seats::get(sql, *key, commitment)?.ok_or(Refusal::NoSuchSeat)?;
            if known.removed {
                return Err(Refusal::SeatRemoved.into());
            }
            let is_hand = opening.hand < terms.hands().count();
            if !is_hand || terms.commitment(&known.seat.name, &opening) != commitment {
                return Err(Refusal::WrongOpening.into());
            }
            match phase {
                _ if known.seat.opening.is_some() => return Ok(None),
                Phase::Open => return Err(Refusal::NotLocked.into()),
                Phase::Done | Phase::Void => return Err(Refusal::OpeningEnded.into()),
                Phase::Locked => seats::set_opening(sql, *key, commitment, opening)?,
            }
            let was_last = !seats::any_unopened(sql, *key)?;
            if was_last {
                draws::set_phase(sql, *key, Phase::Done)?;
            }
            Ok(Some(was_last))
        };
        let publish = move |draw: &Arc<LiveDraw>, was_last| {
            draw.change_quietly(|state| state.open(commitment, opening));
            if was_last {
                publish_end(draw);
            }
        };
        self.change(draw, work, publish).await
    }

    /// Nothing but the clock and the last opening may end the window: a host who could would close
    /// it on their own seats' openings, and so choose the winner.
    pub(super) fn end_opening_on_time(self: &Arc<Self>, draw: Arc<LiveDraw>) {
        // Weak, so that a dropped server frees its data folder without waiting for the window.
        let hall = Arc::downgrade(self);
        self.runtime.spawn(async move {
            loop {
                let Some(deadline) = draw.state().deadline() else { return };
                sleep_until(deadline).await;
                let Some(hall) = hall.upgrade() else { return };
                if hall.end_opening(draw.clone()).await.is_err() {
                    sleep(STORAGE_RETRY).await;
                }
            }
        });
    }

    /// Time in which openings could not be stored must not count against the phones, so they get a
    /// full window from the disk's last failure.
    async fn end_opening(&self, draw: Arc<LiveDraw>) -> Result<Phase, Refusal> {
        let last_failure = self.database.last_failure();
        let work = move |sql: &Connection, draw: &DrawRecord, phase| {
            if phase != Phase::Locked {
                return Ok(None);
            }
            let window = Duration::from_secs(draw.terms.opening_seconds());
            let later = last_failure.get().map(|failed| failed + window);
            let later = later.filter(|&until| until > Instant::now());
            if later.is_none() {
                let is_void = !seats::any_opened(sql, draw.key)?;
                draws::set_phase(sql, draw.key, if is_void { Phase::Void } else { Phase::Done })?;
            }
            Ok(Some(later))
        };
        let publish = |draw: &Arc<LiveDraw>, later| match later {
            Some(until) => draw.change_quietly(|state| state.extend_window(until)),
            None => publish_end(draw),
        };
        self.change(draw, work, publish).await
    }
}

fn publish_end(draw: &LiveDraw) {
    draw.change(|state| state.end(&draw.record.terms).expect("each opening was checked"));
}
