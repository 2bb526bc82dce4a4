//! Opening janken rooms, and bounding how many public ones there are and how long they last.

use std::sync::{Arc, Weak};
use std::time::Duration;

use gunbai_draw::DrawId;
use gunbai_evening::event::Request;
use gunbai_evening::room::{LIFE_SECONDS, MAX_BYTES};
use gunbai_evening::wire::RoomSettings;
use gunbai_evening::{Command, Refusal, Result};
use tokio::time::{Instant, sleep};

use super::{Draw, Hall};
use crate::aside::detached;
use crate::clock;
use crate::storage::index;

const MAX_ROOMS: usize = 500;
/// This many may be opened at once, and then one in each interval.
const BURST: u32 = 60;
const INTERVAL: Duration = Duration::from_secs(1);
/// A room with anything more recent than this may be in the middle of a game, and never makes way.
const LEAST_IDLE_SECONDS: u64 = 10 * 60;
/// What a room at its limit takes in the database, with the index and part-filled pages.
const DISK_BYTES: u64 = MAX_BYTES as u64 * 3 / 2;
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

/// A token bucket. Its holder is the only one who is opening a public room.
pub struct Openings {
    /// When the rooms that were opened so far will all be forgotten.
    clear_at: Instant,
}

impl Default for Openings {
    fn default() -> Self {
        Self { clear_at: Instant::now() }
    }
}

impl Openings {
    fn take(&mut self) -> Result<()> {
        let now = Instant::now();
        let clear_at = self.clear_at.max(now) + INTERVAL;
        if clear_at > now + INTERVAL * BURST {
            return Err(Refusal::TooManyRooms);
        }
        self.clear_at = clear_at;
        Ok(())
    }
}

impl Hall {
    pub async fn open_room(
        self: &Arc<Self>,
        wish: RoomSettings,
        is_public: bool,
        request: Option<Request>,
    ) -> Result<Draw> {
        let hall = self.clone();
        detached(async move {
            // This comes first, so that a flood is refused without a look at the database.
            let mut openings = if is_public { Some(hall.openings.lock().await) } else { None };
            openings.as_deref_mut().map(Openings::take).transpose()?;
            let (turn, repeat) = hall.look_for_repeat(request).await?;
            // A public room may wait long for its turn, and a draw must not wait behind it.
            let _turn = turn.filter(|_| !is_public);
            if let Some(room) = repeat {
                return Ok(room);
            }
            if is_public {
                hall.make_way().await?;
            }
            let fresh = hall.fresh(None).await?;
            hall.begin(fresh.id, is_public, request, move |it| it.open_room(wish, is_public, fresh))
                .await
        })
        .await
    }

    /// The server is full, too, when its disk could not hold every room at its largest.
    async fn make_way(&self) -> Result<()> {
        let rooms = self.store.database.read(index::public_rooms).await?;
        if rooms.len() < MAX_ROOMS && self.store.can_spare((rooms.len() as u64 + 1) * DISK_BYTES) {
            return Ok(());
        }
        let &(longest_idle, _) = rooms.first().ok_or(Refusal::TooManyRooms)?;
        self.erase_if_idle(longest_idle, LEAST_IDLE_SECONDS).await
    }

    async fn erase_if_idle(&self, room: DrawId, seconds: u64) -> Result<()> {
        let room = self.draw(room).await?;
        let id = room.id;
        room.change(move |evening| {
            if clock::now().millis < evening.series.changed_at + seconds * 1000 {
                return Err(Refusal::TooManyRooms);
            }
            evening.execute(id, Command::Delete { with_later: true })
        })
        .await
    }
}

/// It runs without `--rooms` too, for those that an earlier start has left.
pub async fn erase_old_rooms(hall: Weak<Hall>) {
    while let Some(hall) = hall.upgrade() {
        let rooms = hall.store.database.read(index::public_rooms).await.unwrap_or_default();
        let is_old = |&(_, since): &(DrawId, u64)| since + LIFE_SECONDS < clock::now().seconds();
        for (room, _) in rooms.into_iter().take_while(is_old) {
            // If it cannot be erased now, the next sweep tries again.
            _ = hall.erase_if_idle(room, LIFE_SECONDS).await;
        }
        drop(hall);
        sleep(SWEEP_INTERVAL).await;
    }
}
