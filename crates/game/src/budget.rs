use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// Memory can grow by about 10 MB between two looks.
const WATCH_INTERVAL: Duration = Duration::from_millis(4);
/// Smaller allocations are left to the watch, since asking the system takes microseconds.
const LARGE_BYTES: usize = 1 << 20;

/// When to give up. The default is never.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most positions that one search may hold.
    pub states: Option<u64>,
    /// The most bytes of memory that the whole process may hold.
    pub memory: Option<u64>,
    /// The most time, from when the budget is made.
    pub time: Option<Duration>,
}

/// The limit that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::states`].
    #[error("the limit on positions was reached")]
    States = 1,
    /// [`Limits::memory`].
    #[error("the limit on memory was reached")]
    Memory,
    /// [`Limits::time`].
    #[error("the limit on time was reached")]
    Time,
}

/// Limits in force. Clones share them, so rules, solver and a progress display can each hold one.
///
/// A thread watches the clock and the memory, which makes checking a single load.
#[derive(Clone, Debug, Default)]
pub struct Budget(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    limits: Limits,
    /// 0, or the limit that the watch saw reached.
    reached: AtomicU8,
    states: AtomicU64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: Limits) -> Self {
        let shared = Arc::new(Shared { limits, ..Shared::default() });
        if limits.memory.is_some() || limits.time.is_some() {
            let (watched, start) = (Arc::downgrade(&shared), Instant::now());
            thread::spawn(move || watch(&watched, start));
        }
        Self(shared)
    }

    /// Fails once time or memory has run out. Call it in every loop that may be long.
    #[inline]
    pub fn check(&self) -> Result<(), Limit> {
        match self.0.reached.load(Relaxed) {
            0 => Ok(()),
            reached if reached == Limit::Memory as u8 => Err(Limit::Memory),
            _ => Err(Limit::Time),
        }
    }

    /// Checks, and fails too if `bytes` more would not fit. Call it before a large allocation.
    #[inline]
    pub fn make_room(&self, bytes: usize) -> Result<(), Limit> {
        if bytes >= LARGE_BYTES && !self.0.has_room(bytes) {
            return Err(Limit::Memory);
        }
        self.check()
    }

    /// Checks, and records that the current search holds `states` positions.
    #[inline]
    pub fn hold_states(&self, states: u64) -> Result<(), Limit> {
        if self.0.limits.states.is_some_and(|most| states > most) {
            return Err(Limit::States);
        }
        self.0.states.store(states, Relaxed);
        self.check()
    }

    /// How many positions the current search holds.
    pub fn states(&self) -> u64 {
        self.0.states.load(Relaxed)
    }

    /// The byte that [`Budget::check`] reads, for compiled code: nonzero means stop.
    #[doc(hidden)]
    pub fn stop_flag(&self) -> &AtomicU8 {
        &self.0.reached
    }
}

impl Shared {
    fn has_room(&self, bytes: usize) -> bool {
        // No machine has 2^46 bytes, and asking for them would abort.
        let most = self.limits.memory.unwrap_or(u64::MAX).min(1 << 46);
        let held = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        held.saturating_add(bytes) as u64 <= most
    }
}

fn watch(budget: &Weak<Shared>, start: Instant) {
    while let Some(shared) = budget.upgrade() {
        if shared.limits.time.is_some_and(|time| start.elapsed() >= time) {
            return shared.reached.store(Limit::Time as u8, Relaxed);
        }
        if !shared.has_room(0) {
            return shared.reached.store(Limit::Memory as u8, Relaxed);
        }
        drop(shared);
        thread::sleep(WATCH_INTERVAL);
    }
}
