//! Limits on one question, and stopping it.

mod meter;
mod watch;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU8, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

pub use self::meter::MeteredAllocator;
use self::watch::Reporter;
use crate::method::{Method, Step};
use crate::platform::{now, process_bytes};

/// Smaller allocations are left to the watch, since asking the system takes microseconds.
const LARGE_BYTES: usize = 1 << 20;
/// Test cases and sweeps can each take their own way.
const MOST_STEPS: usize = 32;
/// No machine has more bytes, or can address them in one array, and asking for them would abort.
const MOST_BYTES: u64 = if usize::BITS < 64 { isize::MAX as u64 } else { 1 << 46 };

/// When to give up. The default is never.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The most positions that one search may hold.
    pub states: Option<u64>,
    /// The most bytes of memory that the whole process may hold.
    pub memory: Option<u64>,
    /// The most time, from when the budget is made.
    pub time: Option<Duration>,
    /// The most bytes that work under [`Budget::charge`] may add. It is for a guest in another
    /// program, whose memory must not count, and needs a [`MeteredAllocator`].
    pub own_memory: Option<u64>,
}

/// The limit that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// [`Budget::cancel`] was called.
    #[error("the question was cancelled")]
    Cancelled,
}

/// Limits in force. Clones share them, so rules, solver and a progress display can each hold one.
///
/// A thread watches the clock and the memory, which makes checking a single load.
#[derive(Clone, Debug, Default)]
pub struct Budget(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    limits: Limits,
    /// By the platform's clock.
    deadline: Option<Duration>,
    reporter: Option<Reporter>,
    /// 0, or the first limit that was reached.
    reached: AtomicU8,
    states: AtomicU64,
    own_bytes: AtomicI64,
    /// Only a share counts its steps.
    steps_left: Option<AtomicU64>,
    /// The budget that this is a share of. Its memory counts, and when it stops, so does this.
    parent: Option<Arc<Shared>>,
    /// Set once somebody wants to know the methods.
    methods: OnceLock<Mutex<Vec<Step>>>,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: Limits) -> Self {
        Self::start(limits, None)
    }

    /// Starts the clock, and calls `report` about every 100 ms with how many positions are
    /// [held](Budget::states), until time or memory runs out or the last clone is dropped. The calls may
    /// come from another thread, where one may still be under way just after that.
    pub fn reporting(limits: Limits, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self::start(limits, Some(Reporter::new(report)))
    }

    fn start(limits: Limits, reporter: Option<Reporter>) -> Self {
        let deadline = limits.time.and_then(|time| now().checked_add(time));
        let shared = Arc::new(Shared { limits, deadline, reporter, ..Shared::default() });
        if limits.memory.is_some() || deadline.is_some() || shared.reporter.is_some() {
            watch::add(&shared);
        }
        Self(shared)
    }

    /// A share of this budget, for work that is worth only so many `steps`. A step is about a
    /// nanosecond of work, but it is counted, so that the work ends at the same point on any machine.
    /// Running out of steps is [`Limit::Time`].
    #[must_use]
    pub fn share(&self, steps: u64) -> Self {
        // Running out of memory must end only the share.
        let memory = self.0.limits.memory.map(|bytes| bytes / 2);
        let shared = Arc::new(Shared {
            limits: Limits { states: self.0.limits.states, memory, ..Limits::default() },
            steps_left: Some(steps.into()),
            parent: Some(self.0.clone()),
            ..Shared::default()
        });
        watch::add(&shared);
        Self(shared)
    }

    /// Counts work against a share. The next [check](Budget::check) fails if too few steps were left.
    /// Only one thread may spend.
    #[inline]
    pub fn spend(&self, steps: u64) {
        if let Some(counter) = &self.0.steps_left {
            let left = counter.load(Relaxed);
            counter.store(left.saturating_sub(steps), Relaxed);
            if steps > left {
                self.0.stop(Limit::Time);
            }
        }
    }

    /// `None` unless it is a share.
    pub fn steps_left(&self) -> Option<u64> {
        self.0.steps_left.as_ref().map(|counter| counter.load(Relaxed))
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> Limits {
        self.0.limits
    }

    /// Makes all work under this budget stop soon, with [`Limit::Cancelled`]. Any thread may call it.
    pub fn cancel(&self) {
        self.0.stop(Limit::Cancelled);
    }

    /// Fails once time or memory has run out, or after [`Budget::cancel`]. Call it in every loop that
    /// may be long.
    #[inline]
    pub fn check(&self) -> Result<(), Limit> {
        watch::poll();
        self.0.status()
    }

    /// Checks, and fails too if `bytes` more would not fit. Call it before a large allocation.
    #[inline]
    pub fn make_room(&self, bytes: usize) -> Result<(), Limit> {
        // A search that unwinds after a limit may ask millions of times, so the system is asked last.
        self.check()?;
        if bytes >= LARGE_BYTES && !self.0.has_room(bytes) { Err(Limit::Memory) } else { Ok(()) }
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

    /// How much of [`Limits::time`] is left.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.0.deadline?.saturating_sub(now()))
    }

    /// Whether half of the memory or more is taken, so that a cache had better go.
    pub fn is_short_of_memory(&self) -> bool {
        let Limits { memory, own_memory, .. } = self.0.limits;
        memory
            .or(own_memory)
            .is_some_and(|most| !self.0.has_room((most / 2).min(MOST_BYTES) as usize))
    }

    /// From now on, work under this budget records its [methods](Budget::methods).
    #[must_use]
    pub fn explaining(self) -> Self {
        self.0.methods.get_or_init(Mutex::default);
        self
    }

    /// The methods that were used or given up, in order, and each once.
    pub fn methods(&self) -> Vec<Step> {
        let read =
            |steps: &Mutex<Vec<Step>>| steps.lock().unwrap_or_else(PoisonError::into_inner).clone();
        self.0.methods.get().map(read).unwrap_or_default()
    }

    /// Records a method, if this budget is [explaining](Budget::explaining). It replaces an earlier
    /// record whose detail is the same up to the first semicolon.
    #[inline]
    pub fn note(&self, method: Method, is_used: bool, detail: impl FnOnce() -> String) {
        if let Some(steps) = self.0.methods.get() {
            let step = Step { method, is_used, detail: detail() };
            let mut steps = steps.lock().unwrap_or_else(PoisonError::into_inner);
            let topic = |step: &Step| {
                (step.method, step.is_used, step.detail.split(';').next().map(str::to_owned))
            };
            match steps.iter().position(|earlier| topic(earlier) == topic(&step)) {
                Some(at) => steps[at] = step,
                None if steps.len() < MOST_STEPS => steps.push(step),
                None => {}
            }
        }
    }

    /// Takes back the last record, if that says that `method` was used. Its result has not been good enough.
    pub fn retract(&self, method: Method) {
        if let Some(steps) = self.0.methods.get() {
            steps
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .pop_if(|step| step.method == method && step.is_used);
        }
    }

    /// The byte that [`Budget::check`] reads, for compiled code: nonzero means stop.
    pub fn stop_flag(&self) -> &AtomicU8 {
        &self.0.reached
    }
}

impl Shared {
    #[inline]
    fn status(&self) -> Result<(), Limit> {
        match self.reached.load(Relaxed) {
            0 => Ok(()),
            reached if reached == Limit::Memory as u8 => Err(Limit::Memory),
            reached if reached == Limit::Time as u8 => Err(Limit::Time),
            _ => Err(Limit::Cancelled),
        }
    }

    fn stop(&self, limit: Limit) {
        // It fails if another limit came first, which is then the one to report.
        let _ = self.reached.compare_exchange(0, limit as u8, Relaxed, Relaxed);
    }

    fn has_room(&self, bytes: usize) -> bool {
        let fits = |held: u64, most: u64| held.saturating_add(bytes as u64) <= most;
        let own = self.own_bytes.load(Relaxed).max(0) as u64;
        fits(0, MOST_BYTES)
            && self.parent.as_ref().is_none_or(|parent| parent.has_room(bytes))
            && self.limits.own_memory.is_none_or(|most| fits(own, most))
            && self.limits.memory.is_none_or(|most| fits(process_bytes(), most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[global_allocator]
    static ALLOCATOR: MeteredAllocator = MeteredAllocator;

    fn wait_for_stop(budget: &Budget) -> Limit {
        loop {
            match budget.check() {
                Ok(()) => std::thread::yield_now(),
                Err(limit) => return limit,
            }
        }
    }

    #[test]
    fn each_budget_stops_for_its_own_first_reason() {
        let timed = |time| Budget::new(Limits { time: Some(time), ..Limits::default() });
        let (long, short) = (timed(Duration::MAX), timed(Duration::from_millis(1)));
        assert_eq!(wait_for_stop(&short), Limit::Time);
        assert_eq!(long.check(), Ok(()));
        [&long, &short].into_iter().for_each(Budget::cancel);
        assert_eq!((long.check(), short.check()), (Err(Limit::Cancelled), Err(Limit::Time)));
        let small = Budget::new(Limits { memory: Some(1), ..Limits::default() });
        assert_eq!(wait_for_stop(&small), Limit::Memory);
    }

    #[test]
    fn a_budget_reports_its_positions_again_and_again() {
        let (sender, reports) = std::sync::mpsc::channel();
        let budget = Budget::reporting(Limits::default(), move |held| _ = sender.send(held));
        for held in [7, 9] {
            budget.hold_states(held).unwrap();
            assert!(reports.iter().any(|reported| reported == held));
        }
    }

    #[test]
    fn a_share_stops_with_the_whole_and_not_the_other_way_round() {
        let whole = Budget::default();
        let (short, long) = (whole.share(10), whole.share(u64::MAX));
        short.spend(10);
        assert_eq!((short.check(), short.steps_left()), (Ok(()), Some(0)));
        short.spend(1);
        assert_eq!(short.check(), Err(Limit::Time));
        assert_eq!((whole.check(), long.check()), (Ok(()), Ok(())));
        whole.cancel();
        assert_eq!(wait_for_stop(&long), Limit::Cancelled);
    }

    #[test]
    fn a_guest_is_charged_only_for_what_it_holds() {
        let megabytes = |count: usize| std::hint::black_box(vec![1u8; count << 20]);
        let budget = Budget::new(Limits { own_memory: Some(8 << 20), ..Limits::default() });
        let _hosts = megabytes(20);
        budget.charge(|| (0..10).for_each(|_| drop(megabytes(5))));
        let _held = budget.charge(|| megabytes(5));
        assert_eq!(budget.make_room(2 << 20), Ok(()));
        assert_eq!(budget.make_room(4 << 20), Err(Limit::Memory));
        budget.charge(|| megabytes(4));
        assert_eq!(budget.check(), Err(Limit::Memory));
    }
}
