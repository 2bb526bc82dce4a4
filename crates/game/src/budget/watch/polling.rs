//! The watch where there are no threads. The work itself looks at the clock, at every so many checks.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::{INTERVAL, Shared, look_at_all};
use crate::platform::now;

/// Reading the host's clock takes about as long as a hundred checks.
const LONGEST_STRIDE: u32 = 1024;

thread_local! {
    static WATCHED: RefCell<Vec<Weak<Shared>>> = const { RefCell::new(Vec::new()) };
    static CHECKS_LEFT: Cell<u32> = const { Cell::new(0) };
    /// How many checks pass between two readings of the clock.
    static STRIDE: Cell<u32> = const { Cell::new(0) };
    static LAST_READING: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static LAST_LOOK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub(super) fn add(budget: &Arc<Shared>) {
    WATCHED.with_borrow_mut(|watched| watched.push(Arc::downgrade(budget)));
}

#[inline(always)]
pub(super) fn poll() {
    match CHECKS_LEFT.get() {
        0 => read_clock(),
        left => CHECKS_LEFT.set(left - 1),
    }
}

#[cold]
fn read_clock() {
    let time = now();
    // Where checks are far apart the clock is read at each, or a limit could be seconds late.
    let is_late = time >= LAST_READING.replace(time) + INTERVAL;
    STRIDE.set(if is_late { STRIDE.get() / 8 } else { (2 * STRIDE.get() + 1).min(LONGEST_STRIDE) });
    CHECKS_LEFT.set(STRIDE.get());
    if time >= LAST_LOOK.get() + INTERVAL {
        LAST_LOOK.set(time);
        WATCHED.with_borrow_mut(look_at_all);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limit;

    #[test]
    fn polls_alone_stop_a_budget_and_its_share() {
        let whole = Arc::new(Shared { deadline: Some(now()), ..Shared::default() });
        let share = Arc::new(Shared { parent: Some(whole.clone()), ..Shared::default() });
        [&whole, &share].into_iter().for_each(add);
        while share.status().is_ok() {
            poll();
        }
        assert_eq!([whole.status(), share.status()], [Err(Limit::Time); 2]);
        assert!(WATCHED.with_borrow(Vec::is_empty));
    }
}
