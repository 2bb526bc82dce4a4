//! A series in memory, as requests read it, wait on it and ask for changes to it.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use gunbai_draw::DrawId;
use gunbai_evening::event::Request;
use gunbai_evening::wire::Phase;
use gunbai_evening::{Command, Refusal, Result, RoundView, Series, Transaction};
use tokio::sync::{Mutex, Notify, OwnedSemaphorePermit, RwLock, mpsc, oneshot};
use tokio::time::{Instant, timeout};

use super::cache::Cache;
use super::quota::Quota;
use crate::aside::aside;
use crate::packed::Packed;

/// A change. It gives what sends its reply, which is dropped unsent if the commit fails.
pub type Job = Box<dyn FnOnce(&mut Transaction) -> Box<dyn FnOnce() + Send> + Send>;

pub struct LiveSeries {
    /// Its writer locks it from the first change of a turn until that is on disk, so nothing is ever
    /// shown that a crash could lose. `None` if it could not be loaded.
    pub(super) state: Arc<RwLock<Option<Series>>>,
    pub(super) jobs: mpsc::UnboundedSender<Job>,
    /// By [`Audience`].
    pub(super) wakers: [Notify; 3],
    pub packed: Cache<Packed>,
    pub media: Cache<Bytes>,
    /// If it is a public room.
    pub(super) quota: Option<Arc<Quota>>,
    /// A public room has one reader in the quota's line, so a flood in it delays no other room much.
    pub(super) reading: Mutex<()>,
}

impl LiveSeries {
    pub fn is_public(&self) -> bool {
        self.quota.is_some()
    }
}

/// Those who wait for the same events.
#[derive(Clone, Copy)]
pub enum Audience {
    /// For any.
    Screens,
    /// For news, and for the steps of a ceremony.
    Seats,
    News,
}

/// One round of a series. It keeps the series in memory.
#[derive(Clone)]
pub struct Draw {
    pub series: Arc<LiveSeries>,
    pub id: DrawId,
    /// The request's place among those of public rooms.
    _place: Option<Arc<OwnedSemaphorePermit>>,
}

impl Draw {
    pub(super) fn new(series: Arc<LiveSeries>, id: DrawId) -> Self {
        Self { series, id, _place: None }
    }

    /// For a visitor's request. A public room refuses it if they all have as many as they may.
    pub fn admit(self) -> Result<Self> {
        let place = self.series.quota.as_deref().map(Quota::request).transpose()?;
        Ok(Self { _place: place.map(Arc::new), ..self })
    }

    pub async fn read<T>(&self, read: impl FnOnce(RoundView) -> Result<T>) -> Result<T> {
        let LiveSeries { state, quota, reading, .. } = &*self.series;
        let read =
            |state: &Option<Series>| read(state.as_ref().ok_or(Refusal::Storage)?.round(self.id)?);
        let Some(quota) = quota else { return read(&*state.read().await) };
        let _own_line = reading.lock().await;
        // The turn is not kept, or every room would wait while this one is loaded or stored.
        drop(quota.reads.turn().await);
        let (state, start) = (state.read().await, Instant::now());
        let result = read(&state);
        quota.reads.charge(start);
        result
    }

    /// The same on a thread of its own, for what takes time in proportion to the people. A public
    /// room has few, and gets no threads.
    pub async fn read_aside<T: Send + 'static>(
        &self,
        read: impl FnOnce(RoundView) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.series.is_public() {
            return self.read(read).await;
        }
        let (state, id) = (self.series.state.clone().read_owned().await, self.id);
        aside(move || read(state.as_ref().ok_or(Refusal::Storage)?.round(id)?)).await
    }

    /// For slow `work` on what was read, which need not keep the series from changing.
    pub async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        if self.series.is_public() {
            self.read(|_| Ok(work())).await
        } else {
            Ok(aside(work).await)
        }
    }

    /// A long poll. Running out of `seconds` is an answer too: nothing has changed.
    pub async fn wait_while(
        &self,
        audience: Audience,
        seconds: Option<u64>,
        is_unchanged: impl Fn(RoundView) -> bool,
    ) -> Result<()> {
        let wait = async {
            let mut slot = None;
            loop {
                // Subscribe before looking, or a change between the two would be missed.
                let woken = self.series.wakers[audience as usize].notified();
                if !self.read(|round| Ok(is_unchanged(round))).await.unwrap_or(false) {
                    return Ok(());
                }
                if slot.is_none() {
                    slot = self.series.quota.as_deref().map(Quota::wait).transpose()?;
                }
                woken.await;
            }
        };
        let seconds = seconds.unwrap_or(u64::MAX).min(RoundView::LONG_POLL_SECONDS);
        timeout(Duration::from_secs(seconds), wait).await.unwrap_or(Ok(()))
    }

    /// Gives the result of `work` once its changes are on disk. They are made even if the caller
    /// has gone away.
    pub async fn change<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let quota = self.series.quota.clone();
        self.change_even_if_full(move |evening| {
            quota.map_or(Ok(()), |quota| quota.allow_growth(evening.series.id))?;
            work(evening)
        })
        .await
    }

    /// A throw that is locked can always end, and a room can always be erased.
    pub async fn change_even_if_full<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((reply, replied), draw) = (oneshot::channel(), self.clone());
        let job: Job = Box::new(move |evening| {
            let result = work(evening);
            Box::new(move || drop((reply.send(result), draw)))
        });
        self.series.jobs.send(job).map_err(|_| Refusal::Storage)?;
        replied.await.unwrap_or(Err(Refusal::Storage))
    }

    /// Gives the phase that visitors then see.
    pub async fn execute(&self, command: Command) -> Result<Phase> {
        let (id, phase) = (self.id, |round: RoundView| round.phase());
        let is_opening = matches!(command, Command::Open(..));
        let work =
            move |it: &mut Transaction| it.execute(id, command).and(it.series.round(id).map(phase));
        if is_opening { self.change_even_if_full(work).await } else { self.change(work).await }
    }

    /// Unless `request` was carried out before. Either way it gives the round that came of it.
    pub async fn execute_once(&self, request: Option<Request>, command: Command) -> Result<Self> {
        let id = self.id;
        let made = if let Command::Next(_, fresh) = &command { fresh.id } else { id };
        let work = move |it: &mut Transaction| it.execute(id, command).map(|()| made);
        Ok(Self {
            id: self.change(move |evening| evening.once(request, work)).await?,
            ..self.clone()
        })
    }
}
