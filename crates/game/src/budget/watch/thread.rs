//! The watch as a thread.
//!
//! Starting a thread takes longer than a small question does, so one serves all the budgets that a
//! thread makes, and ends once it has been idle for a while.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{process, thread};

use super::{INTERVAL, Limit, Shared, look_at_all};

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
        look_at_all(budgets);
        if idle_looks == IDLE_LOOKS {
            *guard = None;
            return;
        }
        drop(guard);
        thread::sleep(INTERVAL);
    }
}
