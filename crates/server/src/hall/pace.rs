//! Holding some work to a share of the time, by resting in proportion to what it took.

use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};
use tokio::time::{Instant, sleep_until};

/// A timer may wake a millisecond late, so shorter rests are saved up.
const SHORTEST_REST: Duration = Duration::from_millis(4);

pub struct Pace {
    one_part_in: u32,
    line: Mutex<()>,
    rest_ends: parking_lot::Mutex<Instant>,
}

impl Pace {
    pub fn new(one_part_in: u32) -> Self {
        Self { one_part_in, line: Mutex::default(), rest_ends: Instant::now().into() }
    }

    /// Waiters are served in order. The next one waits until the guard is dropped.
    pub async fn turn(&self) -> MutexGuard<'_, ()> {
        let turn = self.line.lock().await;
        let rest_ends = *self.rest_ends.lock();
        if rest_ends > Instant::now() + SHORTEST_REST {
            sleep_until(rest_ends).await;
        }
        turn
    }

    /// For work that has run from `start` until now.
    pub fn charge(&self, start: Instant) {
        let mut rest_ends = self.rest_ends.lock();
        *rest_ends = start.max(*rest_ends) + start.elapsed() * self.one_part_in;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn long_and_short_work_alike_get_their_share_of_the_time() {
        for micros in [50, 20_000] {
            let (pace, begun) = (Pace::new(4), Instant::now());
            for _ in 0..1_000_000 / micros {
                let (_turn, start) = (pace.turn().await, Instant::now());
                tokio::time::advance(Duration::from_micros(micros)).await;
                pace.charge(start);
            }
            assert!((3900..5000).contains(&begun.elapsed().as_millis()), "{:?}", begun.elapsed());
        }
    }
}
