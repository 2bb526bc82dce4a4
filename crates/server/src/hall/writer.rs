//! The one task that changes a series. It takes the changes that are waiting as one turn, so they
//! share one commit, and it brings the series what that is waiting for: the time, and drand.

use std::sync::{Arc, Weak};
use std::time::Duration;

use gunbai_draw::{Digest, DrawId};
use gunbai_evening::wire::NewValue;
use gunbai_evening::{BeaconNeed, Command, Need, Now, Refusal, Series, Transaction};
use tokio::sync::{RwLock, mpsc};
use tokio::task::{AbortHandle, JoinSet, spawn_blocking};
use tokio::time::sleep;

use super::cache::Cache;
use super::live::{Audience, Draw, Job, LiveSeries};
use crate::aside::aside;
use crate::beacon::Beacon;
use crate::clock::{self, LONGEST_SLEEP, Proof};
use crate::secret::fill_random;
use crate::storage::index::Summary;
use crate::storage::{Commit, Store};

/// Bounds how long the first change of a turn waits for the last.
const MAX_TURN: usize = 1024;
const STORAGE_RETRY: Duration = Duration::from_secs(1);

struct Writer {
    id: DrawId,
    /// The idempotency key that creates the series, until that is stored.
    request: Option<Digest>,
    /// Weak, so that a dropped server frees its data folder.
    store: Weak<Store>,
    beacon: Arc<Beacon>,
    errands: Vec<(BeaconNeed, AbortHandle)>,
    running: JoinSet<()>,
}

/// Readers wait until the series is loaded.
pub fn start(
    id: DrawId,
    request: Option<Digest>,
    store: &Arc<Store>,
    beacon: &Arc<Beacon>,
) -> Arc<LiveSeries> {
    let ((jobs, queue), state) = (mpsc::unbounded_channel(), Arc::new(RwLock::new(None)));
    let mut loading = state.clone().try_write_owned().expect("nobody else has it yet");
    let live = Arc::new(LiveSeries {
        state,
        jobs,
        wakers: Default::default(),
        packed: Cache::new(),
        media: Cache::new(),
    });
    let (store, beacon, held) = (Arc::downgrade(store), beacon.clone(), live.clone());
    let writer =
        Writer { id, request, store, beacon, errands: Vec::new(), running: JoinSet::new() };
    tokio::spawn(async move {
        *loading = writer.load().await;
        drop(loading);
        writer.run(held, queue).await;
    });
    live
}

impl Writer {
    async fn run(mut self, first: Arc<LiveSeries>, mut queue: mpsc::UnboundedReceiver<Job>) {
        let (weak, mut held, mut has_failed) = (Arc::downgrade(&first), Some(first), false);
        while let Some(live) =
            held.take().or_else(|| weak.upgrade()).filter(|_| self.store.strong_count() > 0)
        {
            let next_change = match live.state.read().await.as_ref() {
                Some(series) => {
                    self.send_errands(series, &live);
                    series.next_change(self.now()).map(Duration::from_millis)
                }
                None => Some(STORAGE_RETRY),
            };
            // A series that waits for nothing may leave memory.
            held = next_change.map(|_| live);
            let wait = next_change.unwrap_or_default().max(if has_failed {
                STORAGE_RETRY
            } else {
                Duration::ZERO
            });
            let mut jobs = Vec::new();
            tokio::select! {
                count = queue.recv_many(&mut jobs, MAX_TURN) => if count == 0 { return },
                () = sleep(wait.min(LONGEST_SLEEP)), if held.is_some() => if wait > LONGEST_SLEEP { continue },
            }
            let Some(live) = weak.upgrade() else { return };
            has_failed = self.take_turn(&live, jobs).await.is_none();
        }
    }

    /// With no jobs, it is the time that has come. `None` if it failed, and the series was loaded again.
    async fn take_turn(&mut self, live: &LiveSeries, jobs: Vec<Job>) -> Option<()> {
        let mut state = live.state.write().await;
        let numbers = |series: &Series| [series.seq, series.seats_seq, series.news_seq];
        let (before, was_rolling) = (state.as_ref().map(numbers), jobs.is_empty());
        let changed = match state.take() {
            Some(series) => self.change(live, series, jobs).await,
            None => None,
        };
        let (series, replies) = changed.unzip();
        *state = if series.is_some() { series } else { self.load().await };
        let after = state.as_ref().map(numbers);
        drop(state);
        let replies = replies.map(|replies| replies.into_iter().for_each(|reply| reply()));
        for (at, waker) in live.wakers.iter().enumerate() {
            // Names that stop rolling are no event, and their winners' phones must be told.
            if before.map(|numbers| numbers[at]) != after.map(|numbers| numbers[at])
                || was_rolling && at == Audience::Seats as usize
            {
                waker.notify_waiters();
            }
        }
        replies
    }

    /// Gives the series back only if its changes are on disk.
    async fn change(
        &mut self,
        live: &LiveSeries,
        mut series: Series,
        jobs: Vec<Job>,
    ) -> Option<(Series, Vec<Box<dyn FnOnce() + Send>>)> {
        let (store, now, request) = (self.store.upgrade()?, self.now(), self.request);
        // Ranking a large round takes a second. A panic costs only this turn.
        let work = spawn_blocking(move || {
            let (id, before, mut random) = (series.id, Summary::of(&series), fill_random);
            let mut evening = Transaction::new(&mut series, now, &mut random);
            evening.keep_up();
            let replies: Vec<_> = jobs.into_iter().map(|job| job(&mut evening)).collect();
            let lines = evening.lines;
            let commit = (!lines.is_empty())
                .then(|| Commit::new(id, lines, before, Summary::of(&series), request));
            series.prepare_awards();
            // A deleted series leaves no names in memory either.
            (
                if series.rounds().next().is_some() { series } else { Series::new(id) },
                replies,
                commit,
            )
        });
        let (series, replies, commit) = work.await.ok()?;
        if let Some(commit) = commit {
            if store.commit(commit).await.ok()? {
                live.packed.clear();
                live.media.clear();
                tokio::spawn(erase_when_possible(self.store.clone()));
            }
            self.request = None;
        }
        Some((series, replies))
    }

    async fn load(&self) -> Option<Series> {
        let (id, texts) = (self.id, self.store.upgrade()?.load(self.id).await.ok()?);
        let load = move || {
            let texts: Vec<_> = texts.iter().map(|text| String::from_utf8_lossy(text)).collect();
            Series::load(id, texts.iter().flat_map(|text| text.lines()), clock::now())
                .inspect(Series::prepare_awards)
        };
        aside(load).await.inspect_err(|error| log::error!("the draw {id} is damaged: {error}")).ok()
    }

    fn now(&self) -> Now {
        let proved = self.errands.iter().map(|(need, _)| self.beacon.proved_millis(&need.chain));
        Now { proved_millis: proved.max().unwrap_or(0), ..clock::now() }
    }

    /// Keeps one task running for each thing that the series needs from drand.
    fn send_errands(&mut self, series: &Series, live: &Arc<LiveSeries>) {
        let needs: Vec<_> = series.beacon_needs().collect();
        self.errands
            .extract_if(.., |(need, _)| !needs.contains(need))
            .for_each(|(_, errand)| errand.abort());
        while self.running.try_join_next().is_some() {}
        for need in needs {
            if self.errands.iter().all(|(known, _)| *known != need) {
                let draw = Draw { series: live.clone(), id: need.round };
                self.errands.push((
                    need.clone(),
                    self.running.spawn(run_errand(self.beacon.clone(), draw, need)),
                ));
            }
        }
    }
}

async fn run_errand(beacon: Arc<Beacon>, draw: Draw, BeaconNeed { chain, need, .. }: BeaconNeed) {
    let value = match need {
        Need::Clock => return beacon.keep_checking_clock(&chain).await,
        Need::ClockCheck => {
            // If no relay answers, only what is known already is left.
            beacon.check_clock(&chain).await;
            None
        }
        Need::Signature { round, locked_at } => {
            Some(beacon.signature(&chain, round, Proof::past(locked_at)).await)
        }
    };
    let command = || {
        value
            .clone()
            .map_or(Command::FixRoster, |value| Command::Seal(NewValue { value, page_rolls: None }))
    };
    while matches!(draw.execute(command()).await, Err(Refusal::Storage)) {
        sleep(STORAGE_RETRY).await;
    }
}

/// It cannot while the disk is full, or a backup is reading.
pub async fn erase_when_possible(store: Weak<Store>) {
    while let Some(store) = store.upgrade()
        && store.erase().await.is_err()
    {
        drop(store);
        sleep(STORAGE_RETRY).await;
    }
}
