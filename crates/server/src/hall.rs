//! The draws that a server hosts, and the rules of their phases.
//!
//! Each change is decided against the database inside its transaction, where it sees every earlier
//! change, and reaches the draw in memory only after the commit.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use gunbai_draw::{Digest, DrawId, Label, Opening, Seat, Terms};
use rusqlite::Connection;
use tokio::runtime::Handle;
use tokio::time::{sleep, sleep_until};

use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::secret::{SecretHash, random_bytes};
use crate::storage::{Abort, Database, queries};
use crate::wire::Phase;

const MAX_SEATS: u32 = 200_000;
/// With more draws than this in memory, those that nothing is using are dropped.
const KEPT_DRAWS: usize = 64;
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
        for id in hall.database.transact(|sql| Ok(queries::locked_draws(sql)?), |ids| ids).await? {
            hall.end_opening_on_time(hall.draw(id).await?);
        }
        Ok(hall)
    }

    pub async fn create(
        self: &Arc<Self>,
        terms: Terms,
        host_token: SecretHash,
    ) -> Result<Arc<LiveDraw>, Refusal> {
        let work = move |sql: &Connection| {
            let mut code = random_code();
            while queries::draw_with_code(sql, &code)?.is_some() {
                code = random_code();
            }
            Ok(queries::insert_draw(sql, terms, code, host_token)?)
        };
        let hall = self.clone();
        self.database.transact(work, move |record| hall.keep(LiveDraw::new(record))).await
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
            let record = queries::draw(sql, id)?.ok_or(Refusal::NoSuchDraw)?;
            let (seats, phase) =
                (queries::seats(sql, record.key)?, queries::phase(sql, record.key)?);
            // Changing a draw takes it from memory first, so nothing uncommitted was read here.
            Ok(hall.keep(LiveDraw::restore(record, seats, phase).map_err(queries::damaged)?))
        };
        self.database.transact(load, |draw| draw).await
    }

    pub async fn find(&self, code: String) -> Result<DrawId, Refusal> {
        let work = move |sql: &Connection| {
            Ok(queries::draw_with_code(sql, &code)?.ok_or(Refusal::NoSuchDraw)?)
        };
        self.database.transact(work, |id| id).await
    }

    pub async fn join(
        &self,
        draw: Arc<LiveDraw>,
        name: Label,
        commitment: Digest,
    ) -> Result<Phase, Refusal> {
        let key = draw.record.key;
        let work = move |sql: &Connection| {
            match queries::seat(sql, key, commitment)? {
                Some(known) if known.removed => return Err(Refusal::SeatRemoved.into()),
                Some(known) if known.seat.name == name => return Ok(None),
                Some(_) => return Err(Refusal::CommitmentTaken.into()),
                None => require_open(sql, key)?,
            }
            let arrival = queries::arrivals(sql, key)?;
            if arrival >= MAX_SEATS {
                return Err(Refusal::DrawFull.into());
            }
            queries::insert_seat(sql, key, arrival, &name, commitment)?;
            Ok(Some(Seat { name, commitment, opening: None }))
        };
        self.change(draw, work, |draw, seat| draw.record_seat(seat)).await
    }

    pub async fn remove(&self, draw: Arc<LiveDraw>, commitment: Digest) -> Result<Phase, Refusal> {
        let key = draw.record.key;
        let work = move |sql: &Connection| {
            require_open(sql, key)?;
            if queries::seat(sql, key, commitment)?.ok_or(Refusal::NoSuchSeat)?.removed {
                return Ok(None);
            }
            Ok(Some(queries::remove_seat(sql, key, commitment)?))
        };
        self.change(draw, work, move |draw, ()| draw.record_removal(commitment)).await
    }

    pub async fn lock(self: &Arc<Self>, draw: Arc<LiveDraw>) -> Result<Phase, Refusal> {
        let key = draw.record.key;
        let work = move |sql: &Connection| {
            if queries::phase(sql, key)? != Phase::Open {
                return Ok(None);
            }
            if !queries::any_unopened(sql, key)? {
                return Err(Refusal::NoSeats.into());
            }
            Ok(Some(queries::set_phase(sql, key, Phase::Locked)?))
        };
        let hall = self.clone();
        let publish = move |draw: &Arc<LiveDraw>, ()| {
            draw.record_lock();
            hall.end_opening_on_time(draw.clone());
        };
        self.change(draw, work, publish).await
    }

    pub async fn open(
        &self,
        draw: Arc<LiveDraw>,
        commitment: Digest,
        opening: Opening,
    ) -> Result<Phase, Refusal> {
        let (key, checked) = (draw.record.key, draw.clone());
        let work = move |sql: &Connection| {
            let terms = &checked.record.terms;
            let known = queries::seat(sql, key, commitment)?.ok_or(Refusal::NoSuchSeat)?;
            if known.removed {
                return Err(Refusal::SeatRemoved.into());
            }
            let is_hand = opening.hand < terms.hands().count();
            if !is_hand || terms.commitment(&known.seat.name, &opening) != commitment {
                return Err(Refusal::WrongOpening.into());
            }
            match queries::phase(sql, key)? {
                _ if known.seat.opening.is_some() => return Ok(None),
                Phase::Open => return Err(Refusal::NotLocked.into()),
                Phase::Done | Phase::Void => return Err(Refusal::OpeningEnded.into()),
                Phase::Locked => queries::set_opening(sql, key, commitment, opening)?,
            }
            let was_last = !queries::any_unopened(sql, key)?;
            if was_last {
                queries::set_phase(sql, key, Phase::Done)?;
            }
            Ok(Some(was_last))
        };
        let publish = move |draw: &Arc<LiveDraw>, was_last| {
            draw.record_opening(commitment, opening);
            if was_last {
                draw.record_end();
            }
        };
        self.change(draw, work, publish).await
    }

    /// Nothing but the clock and the last opening may end the window: a host who could would close
    /// it on their own seats' openings, and so choose the winner.
    fn end_opening_on_time(self: &Arc<Self>, draw: Arc<LiveDraw>) {
        // Weak, so that a dropped server frees its data folder without waiting for the window.
        let (hall, key) = (Arc::downgrade(self), draw.record.key);
        let work = move |sql: &Connection| {
            if queries::phase(sql, key)? != Phase::Locked {
                return Ok(None);
            }
            let phase = if queries::any_opened(sql, key)? { Phase::Done } else { Phase::Void };
            Ok(Some(queries::set_phase(sql, key, phase)?))
        };
        self.runtime.spawn(async move {
            let Some(deadline) = draw.deadline() else { return };
            sleep_until(deadline).await;
            while let Some(hall) = hall.upgrade()
                && hall.change(draw.clone(), work, |draw, ()| draw.record_end()).await.is_err()
            {
                sleep(STORAGE_RETRY).await;
            }
        });
    }

    /// Runs `work`, which gives `None` if it repeats what is already stored, and then `publish`.
    async fn change<T: 'static>(
        &self,
        draw: Arc<LiveDraw>,
        work: impl FnOnce(&Connection) -> Result<Option<T>, Abort> + Send + 'static,
        publish: impl FnOnce(&Arc<LiveDraw>, T) + Send + 'static,
    ) -> Result<Phase, Refusal> {
        let publish = move |change| {
            if let Some(change) = change {
                publish(&draw, change);
            }
            draw.phase()
        };
        self.database.transact(work, publish).await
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

fn require_open(sql: &Connection, draw: queries::DrawKey) -> Result<(), Abort> {
    match queries::phase(sql, draw)? {
        Phase::Open => Ok(()),
        _ => Err(Refusal::AlreadyLocked.into()),
    }
}

/// Digits alone, because a phone's number pad is the same in every language.
fn random_code() -> String {
    format!("{:08}", u64::from_le_bytes(random_bytes()) % 100_000_000)
}

#[cfg(test)]
mod tests {
    use gunbai_draw::{Hands, Mode};
    use tokio::time::Instant;

    use super::*;
    use crate::secret::Secret;
    use crate::wire::SeatView;

    async fn hall(folder: &tempfile::TempDir) -> Arc<Hall> {
        Hall::resume(Database::start(crate::storage::open(folder.path()).unwrap())).await.unwrap()
    }

    async fn draw_with_one_seat(hall: &Arc<Hall>) -> (Arc<LiveDraw>, Digest) {
        let (id, title) = (random_bytes().into(), "Draw".parse().unwrap());
        let terms = Terms::new(id, title, Hands::INFINITE, Mode::Spin, 15, vec![]).unwrap();
        let draw = hall.create(terms, Secret::random().hash()).await.unwrap();
        let commitment = random_bytes().into();
        hall.join(draw.clone(), "Aoi".parse().unwrap(), commitment).await.unwrap();
        (draw, commitment)
    }

    #[tokio::test(start_paused = true)]
    async fn a_long_poll_answers_after_25_seconds() {
        let folder = tempfile::tempdir().unwrap();
        let (draw, commitment) = draw_with_one_seat(&hall(&folder).await).await;
        let start = Instant::now();
        assert!(matches!(draw.seat(commitment, Some(Phase::Open)).await, Ok(SeatView::Open)));
        assert_eq!(start.elapsed().as_secs(), 25);
    }

    #[tokio::test]
    async fn idle_draws_leave_memory_and_come_back_whole() {
        let folder = tempfile::tempdir().unwrap();
        let hall = hall(&folder).await;
        let idle = draw_with_one_seat(&hall).await.0.record.terms.id();
        let (in_use, _) = draw_with_one_seat(&hall).await;
        for _ in 0..KEPT_DRAWS {
            draw_with_one_seat(&hall).await;
        }
        assert!(!hall.draws().contains_key(&idle));
        assert_eq!(hall.draw(idle).await.unwrap().view().seat_count, 1);
        assert!(Arc::ptr_eq(&in_use, &hall.draw(in_use.record.terms.id()).await.unwrap()));
    }

    #[tokio::test]
    async fn a_data_folder_of_schema_1_gives_its_transcript() {
        let folder = tempfile::tempdir().unwrap();
        let stored = Connection::open(folder.path().join("gunbai.sqlite")).unwrap();
        stored.execute_batch(include_str!("storage/schema-1.sql")).unwrap();
        stored.execute_batch(include_str!("storage/sample-1.sql")).unwrap();
        let hall = hall(&folder).await;
        let draw = hall.draw(hall.find("12345678".into()).await.unwrap()).await.unwrap();
        let json = draw.transcript().await.unwrap().plain;
        let transcript = gunbai_draw::Transcript::verify(str::from_utf8(&json).unwrap()).unwrap();
        assert_eq!(transcript.roster().fingerprint(), "1059 5774 3c3d 397c 303c 3eb0 2bc7 5101");
        assert_eq!(transcript.unopened(), 2);
    }

    #[tokio::test]
    async fn a_full_draw_refuses_the_next_seat() {
        let folder = tempfile::tempdir().unwrap();
        let hall = hall(&folder).await;
        let (draw, _) = draw_with_one_seat(&hall).await;
        let fill =
            |sql: &Connection| Ok(sql.execute("UPDATE seats SET arrival = ?", [MAX_SEATS - 1])?);
        hall.database.transact(fill, drop).await.unwrap();
        let refused = hall.join(draw, "Ben".parse().unwrap(), random_bytes().into()).await;
        assert!(matches!(refused, Err(Refusal::DrawFull)));
    }
}
