//! A series as it is on disk, mirrored in memory so that reads and long polls need no SQL.

mod bursts;
mod catching_up;
mod directory;
mod eligibility;
mod namesakes;
mod outcome;
mod people;
mod results;
mod round;
mod series;
mod show;
mod views;

use std::sync::{Arc, RwLock, RwLockReadGuard};
use std::time::Duration;

use gunbai_draw::{Digest, DrawId};
use tokio::sync::{Mutex, Notify};
use tokio::time::timeout;

pub use self::namesakes::is_blank;
pub use self::round::Round;
pub use self::series::{RoundView, Series};
use crate::refusal::Refusal;
use crate::storage::draws::DrawRecord;
use crate::wire::{News, Phase, SeatPhase, SeatView};

/// Under the 30 seconds after which many proxies give up on a silent request.
const LONG_POLL_SECONDS: u64 = 25;

pub struct LiveSeries {
    state: RwLock<Series>,
    /// Held for the steps that take more than one commit, or that are decided from memory.
    pub turn: Mutex<()>,
    wake_phones: Notify,
    wake_screens: Notify,
}

/// One round of a series that is in memory. It keeps the series there.
#[derive(Clone)]
pub struct LiveDraw {
    pub series: Arc<LiveSeries>,
    /// As it was when this was made. Since then the host may have corrected the title and prizes.
    pub record: Arc<DrawRecord>,
}

impl LiveSeries {
    pub fn new(series: Series) -> Arc<Self> {
        let (turn, wake_phones, wake_screens) = Default::default();
        Arc::new(Self { state: RwLock::new(series), turn, wake_phones, wake_screens })
    }

    pub fn draw(self: &Arc<Self>, id: DrawId) -> Result<LiveDraw, Refusal> {
        let record = self.state().round(id)?.record.clone();
        Ok(LiveDraw { series: self.clone(), record })
    }

    pub fn state(&self) -> RwLockReadGuard<'_, Series> {
        self.state.read().expect("no change panics")
    }

    /// Makes a change that only the host's screens wait for, as each arrival and opening is.
    pub fn change_quietly(&self, change: impl FnOnce(&mut Series)) {
        change(&mut self.state.write().expect("no change panics"));
        self.wake_screens.notify_waiters();
    }

    /// Makes a change that wakes every phone, and moves no prize.
    pub fn change(&self, change: impl FnOnce(&mut Series)) {
        self.change_quietly(change);
        self.wake_phones();
    }

    /// Each looks at its own seat, and is answered only if that has news.
    pub fn wake_phones(&self) {
        self.wake_phones.notify_waiters();
    }

    /// Makes a change after which the awards and the records may differ.
    pub fn change_results(&self, change: impl FnOnce(&mut Series)) {
        self.change(|series| {
            change(series);
            series.award();
        });
    }
}

impl LiveDraw {
    pub fn id(&self) -> DrawId {
        self.record.terms.id()
    }

    /// Fails once the round is deleted.
    pub fn read<T>(&self, read: impl FnOnce(RoundView) -> T) -> Result<T, Refusal> {
        self.series.state().round(self.id()).map(read)
    }

    /// The same on a thread of its own, for what takes time in proportion to the people.
    pub async fn read_aside<T: Send + 'static>(
        &self,
        read: impl FnOnce(RoundView) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let draw = self.clone();
        crate::aside(move || draw.read(read)).await
    }

    pub fn phase(&self) -> Result<Phase, Refusal> {
        self.read(|round| round.phase())
    }

    /// Turns a change to this round into one to its series.
    pub fn in_round(&self, change: impl FnOnce(&mut Round)) -> impl FnOnce(&mut Series) {
        |series| series.round_mut(self.id()).map(change).unwrap_or_default()
    }

    /// A seat's view, after a long poll for its phase to differ from `after`.
    pub async fn seat(
        &self,
        commitment: Digest,
        for_host: bool,
        after: Option<SeatPhase>,
        seconds: Option<u64>,
    ) -> Result<SeatView, Refusal> {
        let phase = |round: RoundView| round.seat_phase(commitment, for_host).ok();
        // A held seat's view says "done", so that is what a client may ask to wait out.
        let is_held = after == Some(SeatPhase::Done) && self.read(phase)? == Some(SeatPhase::Held);
        let after = if is_held { Some(SeatPhase::Held) } else { after };
        let unchanged = |round: RoundView| after.is_some() && phase(round) == after;
        self.wait_while(&self.series.wake_phones, seconds, unchanged).await?;
        self.read(|round| round.seat_view(commitment, for_host))?
    }

    /// The news, after a long poll for its revision to differ from `after`.
    pub async fn news(&self, after: Option<usize>) -> Result<News, Refusal> {
        let unchanged = |round: RoundView| Some(round.series.revision()) == after;
        self.wait_while(&self.series.wake_phones, None, unchanged).await?;
        self.read(|round| round.news())
    }

    /// The same with the record's revision, which a hall's phones have no need to follow.
    pub async fn record_news(&self, after: Option<usize>) -> Result<News, Refusal> {
        let unchanged = |round: RoundView| Some(round.series.record_revision()) == after;
        self.wait_while(&self.series.wake_screens, None, unchanged).await?;
        self.read(|round| News { revision: round.series.record_revision(), ..round.news() })
    }

    /// A long poll for the big screen's revision to differ from `after`.
    pub async fn wait_for_screen(&self, after: Option<usize>) -> Result<(), Refusal> {
        let unchanged = |round: RoundView| Some(round.screen_revision()) == after;
        self.wait_while(&self.series.wake_screens, None, unchanged).await
    }

    /// Returns once the draw is done, void or deleted.
    pub async fn wait_for_end(&self) {
        let is_locked = |round: RoundView| round.phase() == Phase::Locked;
        while self.read(is_locked).unwrap_or(false) {
            _ = self.wait_while(&self.series.wake_phones, None, is_locked).await;
        }
    }

    async fn wait_while(
        &self,
        wake: &Notify,
        seconds: Option<u64>,
        unchanged: impl Fn(RoundView) -> bool,
    ) -> Result<(), Refusal> {
        let wait = async {
            loop {
                // Subscribe before looking, or a change between the two would be missed.
                let woken = wake.notified();
                if !self.read(&unchanged)? {
                    return Ok(());
                }
                woken.await;
            }
        };
        let seconds = seconds.map_or(LONG_POLL_SECONDS, |seconds| seconds.min(LONG_POLL_SECONDS));
        // Running out of time is an answer too: nothing has changed.
        timeout(Duration::from_secs(seconds), wait).await.unwrap_or(Ok(()))
    }
}
