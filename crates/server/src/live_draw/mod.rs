//! A draw as it is on disk, mirrored in memory so that reads and long polls need no SQL.

mod namesakes;
mod outcome;
mod state;
mod views;

use std::sync::{RwLock, RwLockReadGuard};
use std::time::Duration;

use gunbai_draw::Digest;
use tokio::sync::Notify;
use tokio::time::timeout;

pub use self::state::State;
use crate::refusal::Refusal;
use crate::storage::draws::DrawRecord;
use crate::wire::{News, Phase, SeatView};

/// Under the 30 seconds after which many proxies give up on a silent request.
const LONG_POLL_SECONDS: u64 = 25;

pub struct LiveDraw {
    pub record: DrawRecord,
    state: RwLock<State>,
    wake_phones: Notify,
    wake_screens: Notify,
}

impl LiveDraw {
    pub fn new(record: DrawRecord, state: State) -> Self {
        let (wake_phones, wake_screens) = Default::default();
        Self { record, state: RwLock::new(state), wake_phones, wake_screens }
    }

    pub fn state(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().expect("no change panics")
    }

    /// Makes a change that only the host's screens wait for, as each arrival and opening is.
    pub fn change_quietly(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.write().expect("no change panics"));
        self.wake_screens.notify_waiters();
    }

    /// Makes a change that wakes every phone.
    pub fn change(&self, change: impl FnOnce(&mut State)) {
        self.change_quietly(change);
        self.wake_phones.notify_waiters();
    }

    /// A seat's view, after a long poll for the phase to differ from `after`.
    pub async fn seat(
        &self,
        commitment: Digest,
        after: Option<Phase>,
        seconds: Option<u64>,
    ) -> Result<SeatView, Refusal> {
        let unchanged =
            |state: &State| Some(state.phase()) == after && state.number(commitment).is_ok();
        self.wait_while(&self.wake_phones, seconds, unchanged).await?;
        self.state().seat_view(&self.record.terms, commitment)
    }

    /// The news, after a long poll for its revision to differ from `after`.
    pub async fn news(&self, after: Option<usize>) -> Result<News, Refusal> {
        let unchanged = |state: &State| Some(state.news().revision) == after;
        self.wait_while(&self.wake_phones, None, unchanged).await?;
        Ok(self.state().news())
    }

    /// A long poll for the big screen's revision to differ from `after`.
    pub async fn wait_for_screen(&self, after: Option<usize>) -> Result<(), Refusal> {
        let unchanged = |state: &State| Some(state.screen_revision()) == after;
        self.wait_while(&self.wake_screens, None, unchanged).await
    }

    async fn wait_while(
        &self,
        wake: &Notify,
        seconds: Option<u64>,
        unchanged: impl Fn(&State) -> bool,
    ) -> Result<(), Refusal> {
        let wait = async {
            loop {
                // Subscribe before looking, or a change between the two would be missed.
                let woken = wake.notified();
                match &*self.state() {
                    state if state.is_deleted => return Err(Refusal::NoSuchDraw),
                    state if !unchanged(state) => return Ok(()),
                    _ => {}
                }
                woken.await;
            }
        };
        let seconds = seconds.map_or(LONG_POLL_SECONDS, |seconds| seconds.min(LONG_POLL_SECONDS));
        // Running out of time is an answer too: nothing has changed.
        timeout(Duration::from_secs(seconds), wait).await.unwrap_or(Ok(()))
    }
}
