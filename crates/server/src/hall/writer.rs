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
use super::live::{Draw, Job, LiveSeries};
use super::quota::Quota;
use crate::aside::aside;
use crate::beacon::Beacon;
use crate::clock::{self, LONGEST_SLEEP, Proof};
use crate::secret::fill_random;
use crate::storage::index::Summary;
use crate::storage::{Commit, Store};
use crate::throttled_log::ThrottledLog;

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
    /// By audience, where the series stood when they were last woken.
    marks: [(u64, usize); 3],
    troubles: ThrottledLog,
    errands: Vec<(BeaconNeed, AbortHandle)>,
    running: JoinSet<()>,
}

/// Readers wait until the series is loaded.
pub fn start(
    id: DrawId,
    request: Option<Digest>,
    quota: Option<Arc<Quota>>,
    store: &Arc<Store>,
    beacon: &Arc<Beacon>,
) -> Arc<LiveSeries> {
    let ((jobs, queue), state) = (mpsc::unbounded_channel(), Arc::new(RwLock::new(None)));
    let mut loading = state.clone().try_write_owned().expect("nobody else has it yet");
    let (packed, media) = (Cache::default(), Cache::default());
    let (wakers, reading) = Default::default();
    let live = Arc::new(LiveSeries { state, jobs, wakers, packed, media, quota, reading });
    let (store, beacon, held) = (Arc::downgrade(store), beacon.clone(), live.clone());
    let (marks, troubles) = ([(0, 0); 3], ThrottledLog::default());
    let (errands, running) = (Vec::new(), JoinSet::new());
    let mut writer = Writer { id, request, store, beacon, marks, troubles, errands, running };
    tokio::spawn(async move {
        *loading = Quota::in_turn(held.quota.as_deref(), writer.load()).await;
        drop(loading);
        writer.run(held, queue).await;
    });
    live
}

impl Writer {
    async fn run(mut self, first: Arc<LiveSeries>, mut queue: mpsc::UnboundedReceiver<Job>) {
        let (weak, mut held, mut pause) = (Arc::downgrade(&first), Some(first), Duration::ZERO);
        while self.store.strong_count() > 0
            && let Some(live) = held.take().or_else(|| weak.upgrade())
        {
            let wait = self.look_at(&live).await.map(|wait| wait.max(pause));
            // A series that waits for nothing may leave memory.
            held = wait.map(|_| live);
            let (wait, mut jobs) = (wait.unwrap_or_default(), Vec::new());
            tokio::select! {
                _ = queue.recv_many(&mut jobs, MAX_TURN) => {}
                () = sleep(wait.min(LONGEST_SLEEP)), if held.is_some() => if wait > LONGEST_SLEEP { continue },
            }
            let Some(live) = weak.upgrade() else { return };
            let is_stored =
                Quota::in_turn(live.quota.as_deref(), self.take_turn(&live, jobs)).await;
            pause = if is_stored { Duration::ZERO } else { STORAGE_RETRY };
        }
    }

    /// Wakes those for whom something has changed, and gives how long the series can be left alone.
    async fn look_at(&mut self, live: &Arc<LiveSeries>) -> Option<Duration> {
        let state = live.state.read().await;
        let Some(series) = state.as_ref() else { return Some(STORAGE_RETRY) };
        self.send_errands(series, live);
        let now = self.now();
        // Names that stop rolling are no event, but their winners' phones must be told.
        let marks =
            [(series.seq, 0), (series.seats_seq, series.rolls(now).count()), (series.news_seq, 0)];
        let changed = (0..marks.len()).filter(|&audience| marks[audience] != self.marks[audience]);
        changed.for_each(|audience| live.wakers[audience].notify_waiters());
        self.marks = marks;
        series.next_change(now).map(Duration::from_millis)
    }

    /// With no jobs, it is the time that has come. False if it failed, and the series was loaded again.
    async fn take_turn(&mut self, live: &LiveSeries, jobs: Vec<Job>) -> bool {
        let mut state = live.state.write().await;
        if let Some(series) = state.take()
            && let Some((series, replies)) = self.change(live, series, jobs).await
        {
            *state = Some(series);
            replies.into_iter().for_each(|reply| reply());
            return true;
        }
        *state = self.load().await;
        false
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
                .then(|| Commit::new(lines, before, Summary::of(&series), request));
            series.prepare_awards();
            // A deleted series leaves no names in memory either.
            let is_deleted = series.rounds().next().is_none();
            (if is_deleted { Series::new(id) } else { series }, replies, commit)
        });
        let (series, replies, commit) = work.await.ok()?;
        let Some(commit) = commit else { return Some((series, replies)) };
        let bytes = commit.bytes();
        let leaves_something = store.commit(commit).await.ok()?;
        self.request = None;
        if let Some(quota) = &live.quota {
            match series.rounds().next() {
                Some(_) => quota.note_growth(self.id, bytes),
                None => quota.forget(self.id),
            }
        }
        if leaves_something {
            live.packed.clear();
            live.media.clear();
            // A public room is erased within its turn, so that the quota counts that too.
            if !live.is_public() || store.erase().await.is_err() {
                tokio::spawn(erase_when_possible(self.store.clone()));
            }
        }
        Some((series, replies))
    }

    async fn load(&mut self) -> Option<Series> {
        let (id, texts) = (self.id, self.store.upgrade()?.load(self.id).await.ok()?);
        let load = move || {
            let texts: Vec<_> = texts.iter().map(|text| String::from_utf8_lossy(text)).collect();
            Series::load(id, texts.iter().flat_map(|text| text.lines()), clock::now())
                .inspect(Series::prepare_awards)
        };
        let loaded = aside(load).await;
        loaded.inspect_err(|why| self.troubles.log(format!("the draw {id} is damaged: {why}"))).ok()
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
                let draw = Draw::new(live.clone(), need.round);
                let errand = run_errand(self.beacon.clone(), draw, need.clone());
                self.errands.push((need, self.running.spawn(errand)));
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
    let seal = |value| Command::Seal(NewValue { value, page_rolls: None });
    let command = || value.clone().map_or(Command::FixRoster, seal);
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
