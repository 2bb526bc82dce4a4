//! The share of the server that all public rooms have between them, so that they cannot slow a draw.

use std::collections::HashMap;
use std::sync::Arc;

use gunbai_draw::DrawId;
use gunbai_evening::{Refusal, Result};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::time::Instant;

use super::pace::Pace;

/// Each holds a connection's buffers, however many connections the server could take.
const MAX_REQUESTS: usize = 20_000;
/// Anyone can keep every room in memory, so it is their sum that must be bounded. Once their events
/// take this much, only the small ones may grow.
pub const SHARED_BYTES: usize = 64 << 20;
/// Enough for some 30 throws at a table of eight.
pub const SMALL_ROOM_BYTES: usize = 128 << 10;

pub struct Quota {
    /// For loading, changing and erasing, which wait for the disk.
    changes: Pace,
    /// Apart, so that a room can be seen while others wait for the disk.
    pub reads: Pace,
    requests: Arc<Semaphore>,
    waits: Semaphore,
    /// The bytes of each room's events.
    sizes: Mutex<HashMap<DrawId, usize>>,
}

impl Quota {
    pub fn new(connections: usize, sizes: HashMap<DrawId, usize>) -> Self {
        // When the server is full its oldest connection makes way, which could be a phone's in a draw.
        let requests = connections.div_ceil(2).min(MAX_REQUESTS);
        Self {
            changes: Pace::new(2),
            reads: Pace::new(4),
            requests: Arc::new(Semaphore::new(requests)),
            // Long polls must leave room for the writes that end them.
            waits: Semaphore::new(requests * 3 / 4),
            sizes: Mutex::new(sizes),
        }
    }

    /// Runs one room's `work` at a time, so a draw's commit waits for at most one of theirs.
    pub async fn in_turn<T>(quota: Option<&Self>, work: impl Future<Output = T>) -> T {
        let Some(quota) = quota else { return work.await };
        let (_turn, start) = (quota.changes.turn().await, Instant::now());
        let result = work.await;
        quota.changes.charge(start);
        result
    }

    /// To be held until a request's work is done, even if its client has gone.
    pub fn request(&self) -> Result<OwnedSemaphorePermit> {
        self.requests.clone().try_acquire_owned().map_err(|_| Refusal::Crowded)
    }

    /// To be held as well during a long poll.
    pub fn wait(&self) -> Result<SemaphorePermit<'_>> {
        self.waits.try_acquire().map_err(|_| Refusal::Crowded)
    }

    pub fn allow_growth(&self, room: DrawId) -> Result<()> {
        let sizes = self.sizes.lock();
        let is_small = sizes.get(&room).is_none_or(|&size| size < SMALL_ROOM_BYTES);
        let fits = is_small || sizes.values().sum::<usize>() < SHARED_BYTES;
        fits.then_some(()).ok_or(Refusal::RoomUsedUp)
    }

    pub fn note_growth(&self, room: DrawId, bytes: usize) {
        *self.sizes.lock().entry(room).or_default() += bytes;
    }

    pub fn forget(&self, room: DrawId) {
        self.sizes.lock().remove(&room);
    }
}
