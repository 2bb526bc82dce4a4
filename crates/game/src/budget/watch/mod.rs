//! Looking at the clock and the memory on behalf of budgets: from a thread, or where there are none,
//! from their own checks.

mod polling;
mod thread;

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::{Limit, Shared};
use crate::platform::{HAS_THREADS, now};

/// Memory can grow by about 10 MB between two looks.
const INTERVAL: Duration = Duration::from_millis(4);
const BETWEEN_REPORTS_MS: u64 = 100;

/// Tells somebody how many positions are held.
pub(super) struct Reporter {
    report: Box<dyn Fn(u64) + Send + Sync>,
    /// By the platform's clock.
    last_ms: AtomicU64,
}

impl Reporter {
    pub(super) fn new(report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { report: Box::new(report), last_ms: (now().as_millis() as u64).into() }
    }

    fn report_if_due(&self, states: u64) {
        let now_ms = now().as_millis() as u64;
        if now_ms >= self.last_ms.load(Relaxed) + BETWEEN_REPORTS_MS {
            self.last_ms.store(now_ms, Relaxed);
            (self.report)(states);
        }
    }
}

impl fmt::Debug for Reporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reporter").finish_non_exhaustive()
    }
}

pub(super) fn add(budget: &Arc<Shared>) {
    if HAS_THREADS { thread::add(budget) } else { polling::add(budget) }
}

/// Every check calls this. Where a thread watches, it is nothing.
#[inline(always)]
pub(super) fn poll() {
    if !HAS_THREADS {
        polling::poll();
    }
}

/// Stops the budgets that have run out, and drops those that need no more watching.
fn look_at_all(budgets: &mut Vec<Weak<Shared>>) {
    budgets.retain(|budget| budget.upgrade().is_some_and(|budget| look_at(&budget)));
}

fn look_at(budget: &Shared) -> bool {
    if let Some(Err(limit)) = budget.parent.as_ref().map(|parent| parent.status()) {
        budget.stop(limit);
    } else if budget.deadline.is_some_and(|deadline| now() >= deadline) {
        budget.stop(Limit::Time);
    } else if !budget.has_room(0) {
        budget.stop(Limit::Memory);
    } else {
        if let Some(reporter) = &budget.reporter {
            reporter.report_if_due(budget.states.load(Relaxed));
        }
        return true;
    }
    false
}
