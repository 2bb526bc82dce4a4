//! The share of the server that all public rooms have between them, so that they cannot slow a draw.

use gunbai_evening::{Refusal, Result};
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep_until};

/// When the server is full its oldest connection makes way, which could be a phone's in a draw.
const CONNECTIONS_FOR_EACH_WAIT: usize = 2;

pub struct Quota {
    /// When the next turn may begin. Its waiters are served in order, so no room is starved.
    rest_ends: Mutex<Instant>,
    waits: Semaphore,
}

impl Quota {
    pub fn new(connections: usize) -> Self {
        let waits = (connections / CONNECTIONS_FOR_EACH_WAIT).min(Semaphore::MAX_PERMITS);
        Self { rest_ends: Mutex::new(Instant::now()), waits: Semaphore::new(waits) }
    }

    /// Runs one room's `work` at a time, and rests for as long as it took. So rooms have at most
    /// half of one core and of the disk, and a draw's commit waits for at most one of theirs.
    pub async fn in_turn<T>(quota: Option<&Self>, work: impl Future<Output = T>) -> T {
        let Some(quota) = quota else { return work.await };
        let mut rest_ends = quota.rest_ends.lock().await;
        sleep_until(*rest_ends).await;
        let start = Instant::now();
        let result = work.await;
        *rest_ends = Instant::now() + start.elapsed();
        result
    }

    /// To be held during a long poll.
    pub fn wait(&self) -> Result<SemaphorePermit<'_>> {
        self.waits.try_acquire().map_err(|_| Refusal::Crowded)
    }
}
