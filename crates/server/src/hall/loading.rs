//! Bringing a series into memory: when one of its rounds is asked for, and after a restart.

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, Weak};

use gunbai_draw::DrawId;
use rusqlite::Connection;
use tokio::sync::Mutex;

use super::Hall;
use crate::aside;
use crate::clock::Clock;
use crate::live::{LiveDraw, LiveSeries, Round, Series};
use crate::refusal::Refusal;
use crate::storage::{
    ceremonies, deleted_rounds, draws, looks, people, progress, remarks, seats, teams,
};
use crate::terms::Terms;
use crate::wire::Phase;

/// With more series than this in memory, those that nothing is using are dropped.
pub(super) const KEPT_SERIES: usize = 64;

#[derive(Default)]
pub(super) struct Memory {
    kept: Vec<Arc<LiveSeries>>,
    /// By the id of each of their rounds.
    by_round: HashMap<DrawId, Weak<LiveSeries>>,
    /// For each series that is being loaded, the queue of those who want it.
    loading: HashMap<DrawId, Arc<Mutex<()>>>,
}

impl Hall {
    pub async fn draw(self: &Arc<Self>, id: DrawId) -> Result<LiveDraw, Refusal> {
        if let Some(series) = self.in_memory(id) {
            return series.draw(id);
        }
        let series = self.database.read(move |sql| Ok(draws::series_of(sql, id)?)).await?;
        let series = series.ok_or(Refusal::NoSuchDraw)?;
        // After a restart a whole crowd asks at once. Only the first request loads the series, and
        // that goes on if its phone gives up.
        let (hall, turns) =
            (self.clone(), self.memory().loading.entry(series).or_default().clone());
        let load = self.runtime.spawn(async move {
            let loaded = hall.load_in_turn(series, &turns).await;
            let loading = &mut hall.memory().loading;
            drop(turns);
            if loading.get(&series).is_some_and(|turns| Arc::strong_count(turns) == 1) {
                loading.remove(&series);
            }
            loaded
        });
        load.await.expect("loading does not panic")?.draw(id)
    }

    /// Restarts what was under way: opening windows, waits for drand, and closing times.
    pub(super) async fn take_up_draws(self: &Arc<Self>) -> Result<(), Refusal> {
        for (terms, phase) in self.database.read(|sql| Ok(draws::under_way(sql)?)).await? {
            match terms {
                _ if phase == Phase::Open => self.close_on_time(&terms),
                Terms::Format1(_) => self.end_opening_on_time(self.draw(terms.id()).await?),
                Terms::Format2(_) => {
                    self.see_through(self.draw(terms.id()).await?, Clock::default())
                }
            }
        }
        Ok(())
    }

    /// Lets each of the series' rounds be found in memory.
    pub(super) fn keep(&self, series: &Arc<LiveSeries>) {
        let ids: Vec<_> = series.state().rounds.iter().map(Round::id).collect();
        let mut memory = self.memory();
        memory.kept.retain(|kept| !Arc::ptr_eq(kept, series));
        if memory.kept.len() >= KEPT_SERIES {
            // A request, a queued change and a running window each hold a reference.
            memory.kept.retain(|kept| Arc::strong_count(kept) > 1);
            memory.by_round.retain(|_, series| series.strong_count() > 0);
        }
        if !ids.is_empty() {
            memory.kept.push(series.clone());
        }
        memory.by_round.extend(ids.into_iter().map(|id| (id, Arc::downgrade(series))));
    }

    pub(super) fn in_memory(&self, round: DrawId) -> Option<Arc<LiveSeries>> {
        self.memory().by_round.get(&round)?.upgrade()
    }

    /// It is read a part at a time, and ranked aside. Meanwhile it cannot change, since every
    /// change needs it in memory.
    async fn load_in_turn(
        &self,
        id: DrawId,
        turns: &Mutex<()>,
    ) -> Result<Arc<LiveSeries>, Refusal> {
        let _turn = turns.lock().await;
        if let Some(series) = self.in_memory(id) {
            return Ok(series);
        }
        let mut rounds = Vec::new();
        for record in self.database.read(move |sql| Ok(draws::rounds(sql, id)?)).await? {
            let key = record.key;
            let read = move |sql: &Connection| {
                let later = (teams::get(sql, key)?, ceremonies::get(sql, key)?);
                Ok((progress::get(sql, key)?, seats::all(sql, key)?, later))
            };
            let (progress, seats, (teams, ceremony)) = self.database.read(read).await?;
            let restored =
                aside(|| Round::new(record, progress).restore(seats, teams, ceremony)).await;
            rounds.push(restored.map_err(|fault| {
                log::error!("a round of the draw {id} is damaged: {fault}");
                Refusal::Storage
            })?);
        }
        let read = move |sql: &Connection| {
            Ok((people::all(sql, id)?, remarks::all(sql, id)?, deleted_rounds::locked(sql, id)?))
        };
        let (people, remarks, deleted) = self.database.read(read).await?;
        let look = self.database.read(move |sql| Ok(looks::get(sql, id)?)).await?;
        let restore = || Series::restore(people, rounds, remarks, deleted, look);
        let series = LiveSeries::new(aside(restore).await);
        self.keep(&series);
        Ok(series)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().expect("nothing panics while holding it")
    }
}
