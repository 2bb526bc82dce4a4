//! The time of day, on a machine whose own clock may be slow.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use gunbai_evening::Now;
use tokio::time::Instant;

/// A timer stands still while a laptop sleeps, and knows nothing of a clock that is being set.
pub const LONGEST_SLEEP: Duration = Duration::from_secs(1);

/// By the system's clock alone.
pub fn now() -> Now {
    Now::at(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64)
}

/// What a round of drand has proved of the time. It runs on from when the round was seen.
#[derive(Clone, Copy)]
pub struct Proof {
    seen: Instant,
    due: u64,
}

impl Proof {
    /// For someone who has just seen a round that was due at the Unix time `due`.
    pub fn past(due: u64) -> Self {
        Self { seen: Instant::now(), due }
    }

    pub fn millis(self) -> u64 {
        self.due.saturating_mul(1000).saturating_add(self.seen.elapsed().as_millis() as u64)
    }
}
