//! Opening janken rooms, and bounding how many public ones there are and how long they last.

use std::sync::{Arc, Weak};
use std::time::Duration;

use gunbai_draw::DrawId;
use gunbai_evening::event::Request;
use gunbai_evening::room::{LIFE_SECONDS, MAX_BYTES};
use gunbai_evening::wire::RoomSettings;
use gunbai_evening::{Command, Refusal, Result};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use super::quota::{SHARED_BYTES, SMALL_ROOM_BYTES};
use super::{Draw, Hall};
use crate::aside::detached;
use crate::clock;
use crate::storage::index;

pub(super) const MAX_ROOMS: usize = 500;
/// This many may be opened at once, and then one in each interval.
const BURST: u32 = 60;
const INTERVAL: Duration = Duration::from_secs(1);
/// A room with anything more recent than this may be in the middle of a game, and never makes way.
const LEAST_IDLE_SECONDS: u64 = 10 * 60;
/// What all rooms' events can come to.
const MOST_BYTES: usize = SHARED_BYTES + MAX_ROOMS * SMALL_ROOM_BYTES;
/// Events take up to twice their size in part-filled pages, and as much again is left for the draws.
const FREE_BYTES_FOR_EACH: u64 = 4;
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

pub struct Openings {
    /// A token bucket: when the rooms that were opened so far will all be forgotten.
    clear_at: Mutex<Instant>,
    /// Held from counting the public rooms until one more is stored.
    turn: tokio::sync::Mutex<()>,
}

impl Default for Openings {
    fn default() -> Self {
        Self { clear_at: Mutex::new(Instant::now()), turn: Default::default() }
    }
}

impl Openings {
    pub(super) fn take(&self) -> Result<()> {
        let (mut clear_at, now) = (self.clear_at.lock(), Instant::now());
        let later = now.max(*clear_at) + INTERVAL;
        if later > now + INTERVAL * BURST {
            return Err(Refusal::TooManyRooms);
        }
        *clear_at = later;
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
        // This comes first, so that a flood is refused without waiting for anything.
        let admit = || self.openings.take().and_then(|()| self.quota.request());
        let (place, hall) = (is_public.then(admit).transpose()?, self.clone());
        detached(async move {
            let _opening = match place {
                Some(place) => Some((place, hall.openings.turn.lock().await)),
                None => None,
            };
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
        let most = MOST_BYTES.min((rooms.len() + 1) * MAX_BYTES) as u64;
        if rooms.len() < MAX_ROOMS && self.store.can_spare(most * FREE_BYTES_FOR_EACH) {
            return Ok(());
        }
        let &(longest_idle, _) = rooms.first().ok_or(Refusal::TooManyRooms)?;
        self.erase_if_idle(longest_idle, LEAST_IDLE_SECONDS).await
    }

    pub(super) async fn sweep(&self) {
        let rooms = self.store.database.read(index::public_rooms).await.unwrap_or_default();
        let is_old = |&(_, since): &(DrawId, u64)| since + LIFE_SECONDS < clock::now().seconds();
        for (room, _) in rooms.into_iter().take_while(is_old) {
            // If it cannot be erased now, the next sweep tries again.
            _ = self.erase_if_idle(room, LIFE_SECONDS).await;
        }
    }

    async fn erase_if_idle(&self, room: DrawId, seconds: u64) -> Result<()> {
        let room = self.draw(room).await?;
        let id = room.id;
        room.change_even_if_full(move |evening| {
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
        hall.sweep().await;
        drop(hall);
        sleep(SWEEP_INTERVAL).await;
    }
}
