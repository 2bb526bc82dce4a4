//! The draws that a server hosts, and the rules for changing them.
//!
//! Each change is decided against the database inside its transaction, where it sees every earlier
//! change, and reaches the draw in memory only after the commit.

mod admission;
mod deleting;
mod opening;
mod remarks;
mod rounds;
mod seating;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use gunbai_draw::DrawId;
use rusqlite::Connection;
use tokio::runtime::Handle;

use crate::live_draw::{LiveDraw, State};
use crate::refusal::Refusal;
use crate::storage::draws::{self, DrawRecord, RoundInSeries};
use crate::storage::{self, Abort, Database, DrawKey, damaged, seats};
use crate::wire::{PastDraws, Phase};

/// With more draws than this in memory, those that nothing is using are dropped.
const KEPT_DRAWS: usize = 64;
const LISTED_DRAWS: usize = 50;
const STORAGE_RETRY: Duration = Duration::from_secs(1);

pub struct Hall {
    database: Database,
    draws: Mutex<HashMap<DrawId, Arc<LiveDraw>>>,
    runtime: Handle,
}

impl Hall {
    /// Restarts the opening window of every draw that was locked.
    pub async fn resume(database: Database) -> Result<Arc<Self>, Refusal> {
        let hall = Arc::new(Self { database, draws: Mutex::default(), runtime: Handle::current() });
        for id in hall.database.read(|sql| Ok(draws::locked(sql)?)).await? {
            hall.end_opening_on_time(hall.draw(id).await?);
        }
        hall.erase_traces().await;
        Ok(hall)
    }

    pub async fn draw(self: &Arc<Self>, id: DrawId) -> Result<Arc<LiveDraw>, Refusal> {
        if let Some(draw) = self.draws().get(&id) {
            return Ok(draw.clone());
        }
        let hall = self.clone();
        // After a restart a whole crowd asks at once; only the first request reads the seats.
        let load = move |sql: &Connection| {
            if let Some(draw) = hall.draws().get(&id) {
                return Ok(draw.clone());
            }
            let record = draws::get(sql, id)?.ok_or(Refusal::NoSuchDraw)?;
            let (key, series) = (record.key, record.round.series);
            let (seats, remarks) = (seats::all(sql, key)?, storage::remarks::all(sql, key)?);
            let state = State::restore(&record.terms, phase(sql, key)?, seats, remarks);
            let mut state = state.map_err(damaged)?;
            state.place_in_series(id, &draws::rounds(sql, series)?);
            Ok(hall.keep(LiveDraw::new(record, state)))
        };
        self.database.read(load).await
    }

    pub async fn find(&self, code: String) -> Result<DrawId, Refusal> {
        let find = move |sql: &Connection| Ok(draws::with_code(sql, &code)?);
        self.database.read(find).await?.ok_or(Refusal::NoSuchDraw)
    }

    /// A page of the draws created before `before`.
    pub async fn past_draws(&self, before: Option<DrawId>) -> Result<PastDraws, Refusal> {
        let list = move |sql: &Connection| Ok(draws::newest(sql, before, LISTED_DRAWS as u32 + 1)?);
        let mut draws = self.database.read(list).await?;
        let more = draws.len() > LISTED_DRAWS;
        draws.truncate(LISTED_DRAWS);
        Ok(PastDraws { draws, more })
    }

    /// Runs `work` with the draw's stored phase, and then `publish`, unless `work` gave `None`
    /// for a repeat of what is already stored.
    async fn change<T: 'static>(
        &self,
        draw: Arc<LiveDraw>,
        work: impl FnOnce(&Connection, &DrawRecord, Phase) -> Result<Option<T>, Abort> + Send + 'static,
        publish: impl FnOnce(&Arc<LiveDraw>, T) + Send + 'static,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection| {
            Ok((work(sql, &draw.record, phase(sql, draw.record.key)?)?, draw))
        };
        let publish = move |(change, draw): (Option<T>, Arc<LiveDraw>)| {
            if let Some(change) = change {
                publish(&draw, change);
            }
            draw.state().phase()
        };
        self.database.write(work, publish).await
    }

    /// Tells each round in memory what follows it, or that it is no more.
    fn publish_series(&self, series: DrawId, rounds: &[RoundInSeries]) {
        self.draws().retain(|&id, draw| {
            let is_ours = draw.record.round.series == series;
            if is_ours {
                draw.change(|state| state.place_in_series(id, rounds));
            }
            !is_ours || rounds.iter().any(|round| round.id == id)
        });
    }

    fn keep(&self, draw: LiveDraw) -> Arc<LiveDraw> {
        let mut draws = self.draws();
        if draws.len() >= KEPT_DRAWS {
            // A request, a queued change and a running window each hold a reference.
            draws.retain(|_, draw| Arc::strong_count(draw) > 1);
        }
        draws.entry(draw.record.terms.id()).or_insert_with(|| Arc::new(draw)).clone()
    }

    fn draws(&self) -> MutexGuard<'_, HashMap<DrawId, Arc<LiveDraw>>> {
        self.draws.lock().expect("nothing panics while holding the map")
    }
}

/// Comes before any other use of `draw` in a transaction, since it may have been deleted.
fn phase(sql: &Connection, draw: DrawKey) -> Result<Phase, Abort> {
    Ok(draws::phase(sql, draw)?.ok_or(Refusal::NoSuchDraw)?)
}

fn require_open(phase: Phase) -> Result<(), Refusal> {
    if phase == Phase::Open { Ok(()) } else { Err(Refusal::AlreadyLocked) }
}

fn require_latest(sql: &Connection, draw: &DrawRecord) -> Result<(), Abort> {
    let is_latest =
        draws::rounds(sql, draw.round.series)?.pop().is_some_and(|last| last.id == draw.terms.id());
    if is_latest { Ok(()) } else { Err(Refusal::NotLatestRound.into()) }
}
