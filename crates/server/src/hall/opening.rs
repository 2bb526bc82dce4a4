//! In format 1, from the lock to the end of opening.

use std::sync::Arc;

use gunbai_draw::{Digest, Opening};
use rusqlite::Connection;
use tokio::time::{Instant, sleep, sleep_until};

use super::{Hall, STORAGE_RETRY, end};
use crate::clock::Clock;
use crate::live::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::progress::{self, Progress};
use crate::storage::seats;
use crate::wire::Phase;

impl Hall {
    pub(super) async fn begin_opening(self: &Arc<Self>, draw: LiveDraw) -> Result<Phase, Refusal> {
        let work = |sql: &Connection, draw: &LiveDraw, phase| {
            if phase != Phase::Open {
                return Ok(None);
            }
            if !seats::any(sql, draw.record.key)? {
                return Err(Refusal::NoSeats.into());
            }
            let (mut turnout, published) = draw.read(|round| {
                (round.turnout(), (round.seats().len() + round.removed_count()) as u32)
            })?;
            // Memory has yet to hear of those who joined in this same transaction.
            let unpublished = seats::arrivals(sql, draw.record.key)?.saturating_sub(published);
            turnout.not_joined = turnout.not_joined.saturating_sub(unpublished);
            Ok(Some(progress::update(sql, draw.record.key, |progress| {
                progress.turnout = Some(turnout);
                progress.phase = Phase::Locked;
                progress.locked_at = Some(Clock::default().seconds());
            })?))
        };
        let hall = self.clone();
        let publish = move |draw: &LiveDraw, progress| {
            draw.series.change(draw.in_round(|round| {
                round.progress = progress;
                round.begin_opening();
            }));
            hall.end_opening_on_time(draw.clone());
        };
        self.change(draw, work, publish).await
    }

    pub async fn open(
        &self,
        draw: LiveDraw,
        commitment: Digest,
        opening: Opening,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            let (key, terms) = (&draw.record.key, &draw.record.terms);
            let known = seats::get(sql, *key, commitment)?.ok_or(Refusal::NoSuchSeat)?;
            if let Some(removal) = known.removal {
                return Err(removal.refusal().into());
            }
            if !terms.is_opened_by(&known.seat.name, &opening, commitment) {
                return Err(Refusal::WrongOpening.into());
            }
            match phase {
                _ if known.seat.opening.is_some() => return Ok(None),
                Phase::Open => return Err(Refusal::NotLocked.into()),
                Phase::Done | Phase::Void => return Err(Refusal::OpeningEnded.into()),
                Phase::Locked => seats::set_opening(sql, *key, commitment, opening)?,
            }
            let was_last = !seats::any_unopened(sql, *key)?;
            Ok(Some(was_last.then(|| end(sql, &draw.record, Phase::Done)).transpose()?))
        };
        let publish = move |draw: &LiveDraw, ended: Option<Progress>| {
            draw.series.change_quietly(draw.in_round(|round| round.open(commitment, opening)));
            if let Some(progress) = ended {
                publish_end(draw, progress);
            }
        };
        self.change(draw, work, publish).await
    }

    /// Nothing but the clock and the last opening may end the window: a host who could would close
    /// it on their own seats' openings, and so choose the winner.
    pub(super) fn end_opening_on_time(self: &Arc<Self>, draw: LiveDraw) {
        // Weak, so that a dropped server frees its data folder without waiting for the window.
        let hall = Arc::downgrade(self);
        self.runtime.spawn(async move {
            loop {
                let Ok(Some(deadline)) = draw.read(|round| round.deadline()) else { return };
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
    async fn end_opening(&self, draw: LiveDraw) -> Result<Phase, Refusal> {
        let last_failure = self.database.last_failure();
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            if phase != Phase::Locked {
                return Ok(None);
            }
            let later =
                last_failure.get().map(|failed| failed + draw.record.terms.opening_window());
            if let Some(until) = later.filter(|&until| until > Instant::now()) {
                return Ok(Some(Window::Extended(until)));
            }
            let phase =
                if seats::any_opened(sql, draw.record.key)? { Phase::Done } else { Phase::Void };
            Ok(Some(Window::Ended(end(sql, &draw.record, phase)?)))
        };
        let publish = |draw: &LiveDraw, window| match window {
            Window::Extended(until) => {
                draw.series.change_quietly(draw.in_round(|round| round.extend_window(until)))
            }
            Window::Ended(progress) => publish_end(draw, progress),
        };
        self.change(draw, work, publish).await
    }
}

enum Window {
    Extended(Instant),
    Ended(Progress),
}

fn publish_end(draw: &LiveDraw, progress: Progress) {
    draw.series.change_results(draw.in_round(|round| {
        round.progress = progress;
        round.end_opening().expect("each opening was checked");
    }));
}
