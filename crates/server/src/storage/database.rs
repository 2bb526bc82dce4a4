//! The one thread that uses SQLite. Requests that arrive during a disk flush share the next one.

use std::sync::{Arc, Mutex, mpsc};
use std::{iter, thread};

use rusqlite::Connection;
use tokio::sync::{oneshot, watch};
use tokio::time::Instant;

use super::folder::Folder;
use crate::refusal::Refusal;
use crate::throttled_log::ThrottledLog;

/// Bounds how long the first request of a group waits for the last.
const MAX_GROUP: usize = 1024;

/// Why a piece of work stopped.
pub enum Abort {
    /// Must come before the work has written anything.
    Refused(Refusal),
    /// Undoes the whole group.
    Failed(rusqlite::Error),
}

impl From<Refusal> for Abort {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<rusqlite::Error> for Abort {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error)
    }
}

enum Job {
    /// Runs in a transaction with the writes queued beside it.
    Write(Write),
    /// Runs between transactions, so it sees only what is on disk and published.
    Between(Box<dyn FnOnce(&Connection) + Send>),
}

type Write = Box<dyn FnOnce(&Connection) -> rusqlite::Result<AfterCommit> + Send>;
type AfterCommit = Box<dyn FnOnce()>;

/// When a group of writes last failed. Work in a later transaction is sure to see it.
#[derive(Clone, Default)]
pub struct LastFailure(Arc<Mutex<Option<Instant>>>);

impl LastFailure {
    pub fn get(&self) -> Option<Instant> {
        *self.0.lock().expect("nothing panics while holding it")
    }

    fn set_to_now(&self) {
        *self.0.lock().expect("nothing panics while holding it") = Some(Instant::now());
    }
}

pub struct Database {
    jobs: mpsc::Sender<Job>,
    last_failure: LastFailure,
    /// The thread holds the other end.
    life: watch::Sender<()>,
}

impl Database {
    pub fn start(mut folder: Folder) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (life, alive) = watch::channel(());
        let database = Self { jobs, last_failure: LastFailure::default(), life };
        let last_failure = database.last_failure();
        thread::spawn(move || {
            // Borrows the whole folder, so that its lock lives as long as the thread.
            let (folder, _alive) = (&mut folder, alive);
            let mut troubles = ThrottledLog::default();
            while let Ok(first) = queue.recv() {
                let mut writes = Vec::new();
                for job in iter::once(first).chain(queue.try_iter()).take(MAX_GROUP) {
                    match job {
                        Job::Write(write) => writes.push(write),
                        Job::Between(run) => run(&folder.connection),
                    }
                }
                match commit(&mut folder.connection, writes) {
                    Ok(committed) => committed.into_iter().for_each(|after_commit| after_commit()),
                    Err(error) => {
                        last_failure.set_to_now();
                        troubles.log(format_args!("cannot save to the disk: {error}"));
                    }
                }
            }
        });
        database
    }

    pub async fn death(&self) {
        self.life.closed().await;
    }

    pub fn last_failure(&self) -> LastFailure {
        self.last_failure.clone()
    }

    /// Runs `work` in a transaction and, once that is on disk, `publish`.
    ///
    /// Both run in the order of the calls, even if the caller has gone away, so what is published
    /// to memory is always what is on disk.
    pub async fn write<T: 'static, U: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
        publish: impl FnOnce(T) -> U + Send + 'static,
    ) -> Result<U, Refusal> {
        let (reply, replied) = oneshot::channel();
        let write: Write = Box::new(move |connection| {
            let outcome = match work(connection) {
                Ok(value) => Ok(value),
                Err(Abort::Refused(refusal)) => Err(refusal),
                Err(Abort::Failed(error)) => return Err(error),
            };
            Ok(Box::new(move || drop(reply.send(outcome.map(publish)))))
        });
        self.jobs.send(Job::Write(write)).map_err(|_| Refusal::Storage)?;
        // A group that fails drops its replies unsent.
        replied.await.unwrap_or(Err(Refusal::Storage))
    }

    /// Runs `work` between transactions. It goes on working when the disk is full.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, replied) = oneshot::channel();
        let run = move |connection: &Connection| {
            drop(reply.send(work(connection).map_err(|abort| match abort {
                Abort::Refused(refusal) => refusal,
                Abort::Failed(error) => {
                    log::error!("cannot use the data folder: {error}");
                    Refusal::Storage
                }
            })));
        };
        self.jobs.send(Job::Between(Box::new(run))).map_err(|_| Refusal::Storage)?;
        replied.await.unwrap_or(Err(Refusal::Storage))
    }

    /// Empties the write-ahead log, which holds the old pages of whatever was deleted. False if it
    /// cannot yet, as while a backup is reading.
    pub async fn erase_traces(&self) -> bool {
        let checkpoint = |sql: &Connection| {
            Ok(sql.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?)
        };
        self.read(checkpoint).await.is_ok_and(|is_busy: bool| !is_busy)
    }
}

fn commit(connection: &mut Connection, group: Vec<Write>) -> rusqlite::Result<Vec<AfterCommit>> {
    let transaction = connection.transaction()?;
    let done = group.into_iter().map(|write| write(&transaction)).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(done)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    use tokio::task::JoinSet;

    use super::*;

    #[tokio::test]
    async fn a_failure_is_neither_stored_nor_published_nor_acknowledged() {
        let path = tempfile::tempdir().unwrap();
        let database = Database::start(crate::storage::open(path.path()).unwrap());
        let fill_the_disk = |sql: &Connection| {
            Ok(sql.execute_batch(
                "INSERT INTO settings VALUES ('small', '');
                 PRAGMA max_page_count = 1;
                 INSERT INTO settings VALUES ('large', hex(zeroblob(100000)));",
            )?)
        };
        let failed = database.write(fill_the_disk, |()| unreachable!("published")).await;
        assert!(matches!(failed, Err::<(), _>(Refusal::Storage)));

        let count = "SELECT count(*) FROM settings";
        let stored = |sql: &Connection| Ok(sql.query_one(count, [], |row| row.get::<_, u32>(0))?);
        assert_eq!(database.read(stored).await.unwrap(), 0);
    }

    #[tokio::test]
    async fn writes_that_wait_together_share_one_commit() {
        let path = tempfile::tempdir().unwrap();
        let database = Arc::new(Database::start(crate::storage::open(path.path()).unwrap()));
        let (release, released) = mpsc::channel::<()>();
        let flushing = move |_: &Connection| _ = released.recv();
        database.jobs.send(Job::Between(Box::new(flushing))).unwrap();

        let (worked, mut writes) = (Arc::new(AtomicUsize::new(0)), JoinSet::new());
        for _ in 0..500 {
            let (database, counter, worked) = (database.clone(), worked.clone(), worked.clone());
            let work = move |_: &Connection| Ok(counter.fetch_add(1, Relaxed));
            writes.spawn(async move { database.write(work, move |_| worked.load(Relaxed)).await });
        }
        // The clock is only a way to let every task above reach its wait.
        tokio::time::pause();
        tokio::time::sleep(Duration::from_secs(1)).await;
        drop(release);
        assert!(writes.join_all().await.into_iter().all(|seen| seen.unwrap() == 500));
    }
}
