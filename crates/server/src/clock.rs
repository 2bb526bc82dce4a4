//! The time of day, on a machine whose own clock may be slow.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::time::{Instant, sleep};

/// A timer stands still while a laptop sleeps, and knows nothing of a clock that is being set.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

/// The later of the system's clock and what a drand round has proved. By default, the system's.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    /// At that instant, this Unix time had come.
    proved: Option<(Instant, Duration)>,
}

impl Clock {
    /// For someone who has just seen a round that was due at the Unix time `due`.
    pub fn past(due: u64) -> Self {
        Self { proved: Some((Instant::now(), Duration::from_secs(due))) }
    }

    pub fn or_later(self, other: Self) -> Self {
        if other.proved_time() > self.proved_time() { other } else { self }
    }

    /// Unix time, rounded down.
    pub fn seconds(self) -> u64 {
        self.now().as_secs()
    }

    /// Unix time, rounded up.
    pub fn next_second(self) -> u64 {
        self.now().as_millis().div_ceil(1000) as u64
    }

    pub async fn sleep_until(self, unix_time: u64) {
        while let Some(left) = Duration::from_secs(unix_time).checked_sub(self.now()) {
            sleep(left.min(LONGEST_SLEEP)).await;
        }
    }

    fn now(self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().max(self.proved_time())
    }

    fn proved_time(self) -> Duration {
        self.proved.map_or(Duration::ZERO, |(seen, time)| time.saturating_add(seen.elapsed()))
    }
}
