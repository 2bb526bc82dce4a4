//! In format 2, from the lock to the fixed roster.
//!
//! The lock's first commit only ends joining. Seating a long list, asking the relays for the time
//! and hashing the roster follow, and other draws get their turns between those steps. Each step
//! can be repeated, so a restart takes them up where they stood.

use std::sync::Arc;

use rusqlite::Connection;
use tokio::time::sleep;

use super::seating::has_anyone;
use super::{Hall, STORAGE_RETRY, end, publish_progress};
use crate::clock::Clock;
use crate::live::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::{Abort, progress, seats};
use crate::terms::Terms;
use crate::wire::Phase;

impl Hall {
    /// The host's lock. `clock` has any round that their page could prove.
    pub(super) async fn close_by_hand(
        self: &Arc<Self>,
        draw: LiveDraw,
        clock: Clock,
    ) -> Result<Phase, Refusal> {
        let check = |sql: &Connection, draw: &LiveDraw, phase| match draw.record.terms.closes_at() {
            _ if phase != Phase::Open => Ok(()),
            Some(_) => Err(Refusal::Timed.into()),
            None if has_anyone(sql, draw)? => Ok(()),
            None => Err(Refusal::NoSeats.into()),
        };
        self.close(draw, clock, check).await
    }

    /// Locks a timed draw when its time comes. Until then it need not stay in memory.
    pub(super) fn close_on_time(self: &Arc<Self>, terms: &Terms) {
        let (Some(closes_at), Some(chain)) = (terms.closes_at(), terms.chain().cloned()) else {
            return;
        };
        // Weak, so that a dropped server frees its data folder.
        let (hall, beacon, id) = (Arc::downgrade(self), self.beacon.clone(), terms.id());
        self.runtime.spawn(async move {
            let clock = beacon.sleep_until(&chain, closes_at, Clock::default()).await;
            while let Some(hall) = hall.upgrade() {
                let close = async {
                    let draw = hall.draw(id).await?;
                    hall.unseat_winners(&draw).await?;
                    hall.close(draw, clock, |_, _, _| Ok(())).await
                };
                if !matches!(close.await, Err(Refusal::Storage)) {
                    return;
                }
                drop(hall);
                sleep(STORAGE_RETRY).await;
            }
        });
    }

    async fn close(
        self: &Arc<Self>,
        draw: LiveDraw,
        clock: Clock,
        check: fn(&Connection, &LiveDraw, Phase) -> Result<(), Abort>,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            check(sql, draw, phase)?;
            // `phase` already counts a timed draw as locked once its time has come.
            if progress::phase(sql, draw.record.key)? != Some(Phase::Open) {
                return Ok(None);
            }
            Ok(Some(progress::update(sql, draw.record.key, |progress| {
                progress.phase = Phase::Locked
            })?))
        };
        let hall = self.clone();
        let publish = move |draw: &LiveDraw, progress| {
            publish_progress(draw, progress);
            hall.see_through(draw.clone(), clock);
        };
        self.change(draw.clone(), work, publish).await?;
        self.settle(&draw, clock).await
    }

    /// Takes a locked draw as far as it can go without a host: through a failing disk, and for
    /// drand, to its result.
    pub(super) fn see_through(self: &Arc<Self>, draw: LiveDraw, clock: Clock) {
        let hall = Arc::downgrade(self);
        self.runtime.spawn(async move {
            while let Some(hall) = hall.upgrade() {
                match hall.settle(&draw, clock).await {
                    Err(Refusal::Storage) => drop(hall),
                    Ok(Phase::Locked) => return hall.fetch_value(draw),
                    _ => return,
                }
                sleep(STORAGE_RETRY).await;
            }
        });
    }

    /// Does whatever follows from what is stored, and gives the phase that visitors then see.
    pub(super) async fn settle(&self, draw: &LiveDraw, clock: Clock) -> Result<Phase, Refusal> {
        let _turn = draw.series.turn.lock().await;
        if draw.read(|round| round.is_closing())? {
            self.seat_the_list(draw).await?;
            self.fix_roster(draw, clock).await?;
        }
        draw.catch_up().await?;
        draw.phase()
    }

    async fn fix_roster(&self, draw: &LiveDraw, mut clock: Clock) -> Result<(), Refusal> {
        let (terms, turnout) =
            (&draw.record.terms, draw.read_aside(|round| round.turnout()).await?);
        // A slow clock must never name a round that is already out.
        if let (Some(chain), None) = (terms.chain(), terms.closes_at()) {
            clock = clock.or_later(self.beacon.clock(chain).await);
        }
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            if phase != Phase::Locked || progress::get(sql, draw.record.key)?.locked_at.is_some() {
                return Ok(None);
            }
            if !seats::any(sql, draw.record.key)? {
                return Ok(Some(end(sql, &draw.record, Phase::Void)?));
            }
            let round = draw
                .record
                .terms
                .format2()
                .and_then(|terms| terms.round_after(clock.next_second()));
            Ok(Some(progress::update(sql, draw.record.key, |progress| {
                progress.locked_at = Some(clock.seconds());
                progress.beacon_round = round;
                progress.turnout = Some(turnout);
            })?))
        };
        self.change(draw.clone(), work, publish_progress).await.map(drop)
    }
}
