//! The thread that looks at the clock and the memory on behalf of budgets.
//!
//! Starting a thread takes longer than a small question does, so one serves all the budgets that a
//! thread makes, and ends once it has been idle for a while.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::{Budget, Limit, Shared};

/// Memory can grow by about 10 MB between two looks.
const INTERVAL: Duration = Duration::from_millis(4);
const IDLE_LOOKS: u32 = 50;
const STACK_BYTES: usize = 128 << 10;

/// `None` once its thread has ended.
type Watched = Arc<Mutex<Option<Vec<Weak<Shared>>>>>;

thread_local! {
    /// With the process that started it, since a fork copies the list but not the thread.
    static WATCH: RefCell<Option<(u32, Watched)>> = const { RefCell::new(None) };
}

pub(super) fn add(budget: &Arc<Shared>) {
    WATCH.with_borrow_mut(|watch| {
        if let Some((owner, watched)) = watch
            && *owner == process::id()
            && let Some(budgets) = &mut *watched.lock().unwrap_or_else(PoisonError::into_inner)
        {
            return budgets.push(Arc::downgrade(budget));
        }
        let watched = Arc::new(Mutex::new(Some(vec![Arc::downgrade(budget)])));
        let own = watched.clone();
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(&own)) {
            Ok(_) => *watch = Some((process::id(), watched)),
            Err(_) => budget.stop(Limit::Memory),
        }
    });
}

fn run(watched: &Watched) {
    let mut idle_looks = 0;
    loop {
        let mut guard = watched.lock().unwrap_or_else(PoisonError::into_inner);
        let budgets = guard.as_mut().expect("only this thread ends the watch");
        idle_looks = if budgets.is_empty() { idle_looks + 1 } else { 0 };
        budgets.retain(|budget| budget.upgrade().is_some_and(|budget| look_at(&budget)));
        if idle_looks == IDLE_LOOKS {
            *guard = None;
            return;
        }
        drop(guard);
        thread::sleep(INTERVAL);
    }
}

/// Stops the budget if it has run out. Says whether it still needs watching.
fn look_at(budget: &Shared) -> bool {
    if let Some(Err(limit)) = budget.parent.as_ref().map(|parent| Budget(parent.clone()).check()) {
        budget.stop(limit);
    } else if budget.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        budget.stop(Limit::Time);
    } else if !budget.has_room(0) {
        budget.stop(Limit::Memory);
    } else {
        return true;
    }
    false
}

/// The memory that the process holds, or 0 if the system will not say.
#[cfg(not(target_os = "macos"))]
pub(super) fn process_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// The footprint, since the resident size leaves out the pages that macOS has compressed.
#[cfg(target_os = "macos")]
#[expect(unsafe_code)]
pub(super) fn process_bytes() -> u64 {
    // SAFETY: the struct is plain integers, and is the one that this flavour of the call fills in.
    unsafe {
        let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
        libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        usage.ri_phys_footprint
    }
}
