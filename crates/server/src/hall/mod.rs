//! The draws that a server hosts, and the rules for changing them.
//!
//! Each change is decided against the database inside its transaction, where it sees every earlier
//! change, and reaches the series in memory only after the commit. Results exist only in memory, so
//! whatever hangs on them is read from there.

mod admission;
mod ceremony;
mod closing;
mod deleting;
mod entry;
mod list;
mod loading;
mod look;
mod opening;
mod people;
mod remarks;
mod rounds;
mod sealing;
mod seating;
mod teams;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gunbai_draw::{DrawId, Label};
use rusqlite::Connection;
use tokio::runtime::Handle;

use self::loading::Memory;
pub use self::rounds::{FirstList, Plan, Start};
pub use self::seating::Entrant;
use crate::beacon::Beacon;
use crate::clock::Clock;
use crate::live::{LiveDraw, is_blank};
use crate::refusal::Refusal;
use crate::storage::draws::{self, DrawRecord};
use crate::storage::progress::{self, Progress};
use crate::storage::{Abort, Database, settings};
use crate::terms::Terms;
use crate::wire::{NetworkChoice, PastDraws, Phase};

const LISTED_DRAWS: usize = 50;
const STORAGE_RETRY: Duration = Duration::from_secs(1);

pub struct Hall {
    pub beacon: Arc<Beacon>,
    database: Database,
    memory: Mutex<Memory>,
    runtime: Handle,
}

impl Hall {
    /// Takes up every draw that was under way.
    pub async fn resume(database: Database, beacon: Beacon) -> Result<Arc<Self>, Refusal> {
        let (beacon, runtime) = (Arc::new(beacon), Handle::current());
        let hall = Arc::new(Self { beacon, database, memory: Mutex::default(), runtime });
        hall.take_up_draws().await?;
        hall.erase_traces().await;
        Ok(hall)
    }

    /// `clock` has any drand round that the host's page could prove.
    pub async fn lock(self: &Arc<Self>, draw: LiveDraw, clock: Clock) -> Result<Phase, Refusal> {
        self.unseat_winners(&draw).await?;
        match draw.record.terms {
            Terms::Format1(_) => self.begin_opening(draw).await,
            Terms::Format2(_) => self.close_by_hand(draw, clock).await,
        }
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

    pub async fn keep_network(
        &self,
        choice: NetworkChoice,
        publish: impl FnOnce(NetworkChoice) + Send + 'static,
    ) -> Result<(), Refusal> {
        let work = |sql: &Connection| Ok(settings::put_network(sql, &choice).map(|()| choice)?);
        self.database.write(work, publish).await
    }

    /// Returns if a panic ends the database's thread, after which nothing can be changed.
    pub async fn death(&self) {
        self.database.death().await;
    }

    /// Runs `work` with the draw's stored phase, and then `publish`, unless `work` gave `None`
    /// for a repeat of what is already stored.
    async fn commit<T: 'static>(
        &self,
        draw: LiveDraw,
        work: impl FnOnce(&Connection, &LiveDraw, Phase) -> Result<Option<T>, Abort> + Send + 'static,
        publish: impl FnOnce(&LiveDraw, T) + Send + 'static,
    ) -> Result<(), Refusal> {
        let work = move |sql: &Connection| Ok((work(sql, &draw, phase(sql, &draw.record)?)?, draw));
        let publish = move |(change, draw): (Option<T>, LiveDraw)| {
            if let Some(change) = change {
                publish(&draw, change);
            }
        };
        self.database.write(work, publish).await
    }

    /// The same, and gives the phase that visitors then see.
    async fn change<T: 'static>(
        &self,
        draw: LiveDraw,
        work: impl FnOnce(&Connection, &LiveDraw, Phase) -> Result<Option<T>, Abort> + Send + 'static,
        publish: impl FnOnce(&LiveDraw, T) + Send + 'static,
    ) -> Result<Phase, Refusal> {
        self.commit(draw.clone(), work, publish).await?;
        draw.phase()
    }
}

fn publish_progress(draw: &LiveDraw, progress: Progress) {
    draw.series.change_quietly(draw.in_round(|round| round.progress = progress));
}

/// Comes before any other use of `draw` in a transaction, since it may have been deleted.
///
/// A timed draw is locked from its closing time on, even if the server was down at that moment.
fn phase(sql: &Connection, draw: &DrawRecord) -> Result<Phase, Abort> {
    let stored = progress::phase(sql, draw.key)?.ok_or(Refusal::NoSuchDraw)?;
    let is_closed = draw.terms.closes_at().is_some_and(|time| time <= Clock::default().seconds());
    Ok(if stored == Phase::Open && is_closed { Phase::Locked } else { stored })
}

fn end(sql: &Connection, draw: &DrawRecord, phase: Phase) -> rusqlite::Result<Progress> {
    progress::update(sql, draw.key, |progress| {
        progress.phase = phase;
        // The lock's time may come from drand, and be ahead of this machine's.
        progress.ended_at = progress.locked_at.max(Some(Clock::default().seconds()));
    })
}

fn require_open(phase: Phase) -> Result<(), Refusal> {
    if phase == Phase::Open { Ok(()) } else { Err(Refusal::AlreadyLocked) }
}

/// The people cannot change while the lock is seating them.
fn require_not_closing(sql: &Connection, series: DrawId) -> Result<(), Abort> {
    if draws::is_closing(sql, series)? { Err(Refusal::AlreadyLocked.into()) } else { Ok(()) }
}

/// The protocol allows such names, so that old transcripts still verify.
fn require_visible(name: &Label) -> Result<(), Refusal> {
    if is_blank(name.as_str()) {
        Err(Refusal::bad_request("a name must have a character that can be seen"))
    } else {
        Ok(())
    }
}
