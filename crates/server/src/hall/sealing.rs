//! In format 2, from the fixed roster to the value.

use std::sync::Arc;

use gunbai_draw::format2::Source;
use rusqlite::Connection;
use tokio::time::sleep;

use super::{Hall, STORAGE_RETRY, end, publish_progress};
use crate::clock::Clock;
use crate::live::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::Abort;
use crate::storage::progress::{self, Progress};
use crate::wire::{NewValue, Phase};

impl Hall {
    /// Stores the dice as typed so far, so that every screen shows them.
    pub async fn show_dice(&self, draw: LiveDraw, dice: String) -> Result<Phase, Refusal> {
        let Some(&Source::Dice { count }) = draw.record.terms.format2().map(|terms| terms.source())
        else {
            return Err(Refusal::bad_request("this draw is not sealed by dice"));
        };
        if dice.len() as u64 > count || !dice.bytes().all(|die| (b'1'..=b'6').contains(&die)) {
            return Err(Refusal::bad_request(format!("dice: at most {count} digits from 1 to 6")));
        }
        require_roster(&draw)?;
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            require_waiting(phase)?;
            Ok(Some(progress::update(sql, draw.record.key, |progress| {
                progress.edits += 1;
                progress.dice = dice;
            })?))
        };
        self.change(draw, work, publish_progress).await
    }

    /// The caller has seen to it that dice come from the host.
    pub async fn seal(self: &Arc<Self>, draw: LiveDraw, new: NewValue) -> Result<Phase, Refusal> {
        let source = draw.record.terms.format2().ok_or(Refusal::NotSealed)?.source().clone();
        require_roster(&draw)?;
        let NewValue { value, page_rolls } = new;
        let page_rolls = page_rolls == Some(true) && source.chain().is_none();
        let Progress { phase, beacon_round, .. } = draw.read(|round| round.progress.clone())?;
        if phase == Phase::Locked {
            // One at a time, so that false signatures cannot take every processor.
            let (_turn, value) = (draw.series.turn.lock().await, value.clone());
            let checked = crate::aside(move || source.check_value(beacon_round, &value)).await;
            checked.map_err(|fault| Refusal::WrongValue { reason: fault.to_string() })?;
        }
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            if progress::get(sql, draw.record.key)?.value.as_ref() == Some(&value) {
                return Ok(None);
            }
            require_waiting(phase)?;
            progress::update(sql, draw.record.key, |progress| {
                progress.page_rolls |= page_rolls;
                progress.value = Some(value);
            })?;
            Ok(Some(end(sql, &draw.record, Phase::Done)?))
        };
        self.finish(draw, work).await
    }

    /// The roster stays on show, so that the room can tell this draw from one held in its place.
    pub async fn call_off(self: &Arc<Self>, draw: LiveDraw) -> Result<Phase, Refusal> {
        draw.record.terms.format2().ok_or(Refusal::NotSealed)?;
        require_roster(&draw)?;
        let work = |sql: &Connection, draw: &LiveDraw, phase| {
            if phase == Phase::Void {
                return Ok(None);
            }
            require_waiting(phase)?;
            Ok(Some(end(sql, &draw.record, Phase::Void)?))
        };
        self.finish(draw, work).await
    }

    /// Asks the relays for a locked draw's round, until it has that or the draw ends otherwise.
    pub(super) fn fetch_value(self: &Arc<Self>, draw: LiveDraw) {
        let Progress { beacon_round, locked_at, .. } =
            draw.read(|round| round.progress.clone()).unwrap_or_default();
        let (Some(chain), Some(round)) = (draw.record.terms.chain().cloned(), beacon_round) else {
            return;
        };
        let (hall, beacon) = (Arc::downgrade(self), self.beacon.clone());
        self.runtime.spawn(async move {
            let clock = locked_at.map(Clock::past).unwrap_or_default();
            let value = tokio::select! {
                signature = beacon.signature(&chain, round, clock) => signature,
                () = draw.wait_for_end() => return,
            };
            while let Some(hall) = hall.upgrade() {
                let new = NewValue { value: value.clone(), page_rolls: None };
                if !matches!(hall.seal(draw.clone(), new).await, Err(Refusal::Storage)) {
                    return;
                }
                drop(hall);
                sleep(STORAGE_RETRY).await;
            }
        });
    }

    /// Commits the draw's end, and answers once visitors can see it.
    async fn finish(
        self: &Arc<Self>,
        draw: LiveDraw,
        work: impl FnOnce(&Connection, &LiveDraw, Phase) -> Result<Option<Progress>, Abort>
        + Send
        + 'static,
    ) -> Result<Phase, Refusal> {
        let hall = self.clone();
        let publish = move |draw: &LiveDraw, progress| {
            publish_progress(draw, progress);
            // The ranking must be made even if whoever asked has gone away.
            hall.see_through(draw.clone(), Clock::default());
        };
        self.change(draw.clone(), work, publish).await?;
        self.settle(&draw, Clock::default()).await
    }
}

/// Nothing may be rolled before the fingerprint can be shown. A draw never opens again, so memory
/// can answer this.
fn require_roster(draw: &LiveDraw) -> Result<(), Refusal> {
    if draw.phase()? == Phase::Open { Err(Refusal::NotLocked) } else { Ok(()) }
}

fn require_waiting(phase: Phase) -> Result<(), Refusal> {
    match phase {
        Phase::Locked => Ok(()),
        Phase::Open => Err(Refusal::NotLocked),
        Phase::Done => Err(Refusal::AlreadySealed),
        Phase::Void => Err(Refusal::Void),
    }
}
