//! The series that a server hosts: finding them, keeping them in memory, and creating them.

mod cache;
mod live;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use axum::body::Bytes;
use gunbai_draw::DrawId;
use gunbai_evening::event::Request;
use gunbai_evening::look::{MediaFile, Purpose};
use gunbai_evening::wire::{NewDraw, NewSource, Phase};
use gunbai_evening::{Command, Fresh, Refusal, Result, RoundView};
use parking_lot::Mutex;

use self::live::LiveSeries;
pub use self::live::{Audience, Draw};
use crate::aside::{aside, detached};
use crate::beacon::Beacon;
use crate::clock;
use crate::secret::{random_bytes, random_hex};
use crate::storage::{Store, index};

/// With more series than this in memory, those that nothing is using are dropped.
const KEPT_SERIES: usize = 64;

pub struct Hall {
    pub store: Arc<Store>,
    pub beacon: Arc<Beacon>,
    memory: Mutex<Memory>,
    /// By the first byte of its key, a creation holds one of these against its own repeat.
    creating: [tokio::sync::Mutex<()>; 256],
}

#[derive(Default)]
struct Memory {
    series: HashMap<DrawId, Arc<LiveSeries>>,
    by_round: HashMap<DrawId, Weak<LiveSeries>>,
}

impl Hall {
    /// Takes up every draw that moves on by itself.
    pub async fn resume(store: Store, beacon: Beacon) -> Result<Arc<Self>> {
        let (store, beacon) = (Arc::new(store), Arc::new(beacon));
        store.doom_orphans().await?;
        tokio::spawn(writer::erase_when_possible(Arc::downgrade(&store)));
        let creating = std::array::from_fn(|_| Default::default());
        let hall = Self { store, beacon, memory: Mutex::default(), creating };
        for series in hall.store.database.read(index::waiting).await? {
            hall.in_series(series, series, None);
        }
        Ok(Arc::new(hall))
    }

    /// It may have been deleted, which reading it will tell.
    pub async fn draw(&self, id: DrawId) -> Result<Draw> {
        if let Some(series) = self.memory.lock().by_round.get(&id).and_then(Weak::upgrade) {
            return Ok(Draw { series, id });
        }
        let series = self.store.database.read(move |sql| index::series_of(sql, id)).await?;
        Ok(self.in_series(series.ok_or(Refusal::NoSuchDraw)?, id, None))
    }

    pub async fn with_code(&self, code: String) -> Result<DrawId> {
        let id = self.store.database.read(move |sql| index::with_code(sql, &code)).await?;
        let draw = self.draw(id.ok_or(Refusal::NoSuchDraw)?).await?;
        let is_current = draw.read(|round| Ok(round.series.takes_codes(clock::now()))).await?;
        is_current.then_some(draw.id).ok_or(Refusal::NoSuchDraw)
    }

    pub async fn create(self: &Arc<Self>, new: NewDraw, request: Option<Request>) -> Result<Draw> {
        let hall = self.clone();
        detached(async move {
            let (mut _turn, mut _files, mut look) = (None, None, None);
            if let Some(request @ Request { key, .. }) = request {
                _turn = Some(hall.creating[usize::from(key.to_bytes()[0])].lock().await);
                if let Some(id) =
                    hall.store.database.read(move |sql| index::created_by(sql, key)).await?
                {
                    let draw = hall.draw(id).await?;
                    return draw.read(|round| round.series.repeat_of(request)).await.map(|_| draw);
                }
            }
            let fresh = hall.fresh(new.source.as_ref()).await?;
            if let Some(other) = new.look_of {
                _files = Some(hall.store.adding_files.lock().await);
                // That draw may be deleted by now, which need not stop this one.
                let read = |round: RoundView| Ok(round.series.look.clone());
                look = async { hall.draw(other).await?.read(read).await }.await.ok();
            }
            let draw @ Draw { id, .. } = hall.in_series(fresh.id, fresh.id, request);
            draw.change(move |evening| {
                evening.once(request, |evening| evening.create(new, fresh, look).map(|()| id))
            })
            .await?;
            Ok(draw)
        })
        .await
    }

    /// What a new round with this `source` needs from beyond its series.
    pub async fn fresh(&self, source: Option<&NewSource>) -> Result<Fresh> {
        let chain = match source {
            Some(NewSource::Drand { .. }) => Some(self.beacon.chain().await?),
            _ => None,
        };
        let find = move |sql: &_| loop {
            // Digits alone, because a phone's number pad is the same in every language.
            let code = format!("{:08}", u64::from_le_bytes(random_bytes()) % 100_000_000);
            if index::with_code(sql, &code)?.is_none() {
                let (id, traces) = (random_bytes().into(), index::traces(sql)?);
                return Ok(Fresh { id, code, chain, traces });
            }
        };
        self.store.database.read(find).await
    }

    /// It is refused unless the disk keeps room for the draws.
    pub async fn upload(&self, draw: Draw, to: Purpose, kind: &str, bytes: Bytes) -> Result<Phase> {
        let content_type = kind.to_owned();
        let store = self.store.clone();
        detached(async move {
            let file = MediaFile { id: random_hex(), content_type, size: bytes.len() as u64 };
            let added = async {
                let (_turn, media, id) =
                    (store.adding_files.lock().await, store.media.clone(), file.id.clone());
                if !store.has_room_for_upload(file.size)
                    || aside(move || media.write(&id, &bytes)).await.is_err()
                {
                    return Err(Refusal::DiskFull);
                }
                draw.execute(Command::SetFile(to, Some(file))).await
            };
            let added = added.await;
            // Either the file that it replaced is of no use now, or it is itself.
            _ = store.erase_files().await;
            added
        })
        .await
    }

    /// Starts to load the series, unless it is in memory. `request` is that which will create it.
    fn in_series(&self, series: DrawId, round: DrawId, request: Option<Request>) -> Draw {
        let mut memory = self.memory.lock();
        if memory.series.len() >= KEPT_SERIES {
            // A request, a queued change and a writer with something to wait for each hold a reference.
            memory.series.retain(|&id, kept| id == series || Arc::strong_count(kept) > 1);
            memory.by_round.retain(|_, kept| kept.strong_count() > 0);
        }
        let start =
            || writer::start(series, request.map(|request| request.key), &self.store, &self.beacon);
        let series = memory.series.entry(series).or_insert_with(start).clone();
        memory.by_round.insert(round, Arc::downgrade(&series));
        Draw { series, id: round }
    }
}
