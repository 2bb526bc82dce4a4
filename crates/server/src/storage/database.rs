//! The one thread that uses SQLite. Requests that arrive during a disk flush share the next one.

use std::sync::mpsc;
use std::{iter, thread};

use gunbai_evening::{Refusal, Result};
use rusqlite::Connection;
use tokio::sync::{oneshot, watch};

use super::folder::Folder;
use crate::throttled_log::ThrottledLog;

/// Bounds how long the first request of a group waits for the last.
const MAX_GROUP: usize = 1024;

enum Job {
    /// Runs in a transaction with the writes queued beside it.
    Write(Write),
    /// Runs between transactions, so it sees only what is on disk.
    Between(Box<dyn FnOnce(&Connection) + Send>),
}

/// It gives what acknowledges it.
type Write = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Acknowledge> + Send>;
type Acknowledge = Box<dyn FnOnce()>;

pub struct Database {
    jobs: mpsc::Sender<Job>,
    /// The thread holds the other end.
    life: watch::Sender<()>,
}

impl Database {
    pub fn start(mut folder: Folder) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (life, alive) = watch::channel(());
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
                    Ok(committed) => committed.into_iter().for_each(|acknowledge| acknowledge()),
                    Err(error) => troubles.log(format_args!("cannot save to the disk: {error}")),
                }
            }
        });
        Self { jobs, life }
    }

    /// Returns if a panic ends the thread, after which nothing can be changed.
    pub async fn death(&self) {
        self.life.closed().await;
    }

    /// Runs `work` in a transaction, and returns once that is on disk. An error undoes its whole group.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        let write: Write = Box::new(move |connection| {
            let value = work(connection)?;
            Ok(Box::new(move || drop(reply.send(value))))
        });
        self.jobs.send(Job::Write(write)).map_err(|_| Refusal::Storage)?;
        // A group that fails drops its replies unsent.
        replied.await.map_err(|_| Refusal::Storage)
    }

    /// Runs `work` between transactions. It goes on working when the disk is full.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        let run = move |connection: &Connection| match work(connection) {
            Ok(value) => drop(reply.send(value)),
            Err(error) => log::error!("cannot use the data folder: {error}"),
        };
        self.jobs.send(Job::Between(Box::new(run))).map_err(|_| Refusal::Storage)?;
        replied.await.map_err(|_| Refusal::Storage)
    }

    /// Empties the write-ahead log, which holds the old pages of whatever was deleted. It fails if
    /// it cannot yet, as while a backup is reading.
    pub async fn erase_old_pages(&self) -> Result<()> {
        let checkpoint = |sql: &Connection| {
            sql.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        };
        if self.read(checkpoint).await? { Err(Refusal::Storage) } else { Ok(()) }
    }
}

fn commit(connection: &mut Connection, group: Vec<Write>) -> rusqlite::Result<Vec<Acknowledge>> {
    let transaction = connection.transaction()?;
    let done = group.into_iter().map(|write| write(&transaction)).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn writes_that_wait_together_share_one_commit_and_its_failure() {
        let path = tempfile::tempdir().unwrap();
        let database = Database::start(Folder::open(path.path(), None).unwrap());
        let (release, released) = mpsc::channel::<()>();
        let flushing = move |_: &Connection| _ = released.recv();
        database.jobs.send(Job::Between(Box::new(flushing))).unwrap();
        let run = |statements| database.write(move |sql| sql.execute_batch(statements));
        let (small, large, ()) = tokio::join! {
            biased;
            run("INSERT INTO settings VALUES ('small', '')"),
            run("PRAGMA max_page_count = 1; INSERT INTO settings VALUES ('large', hex(zeroblob(99999)))"),
            async { drop(release) },
        };
        assert!(small.is_err() && large.is_err());
        let stored = |sql: &Connection| {
            sql.prepare("SELECT 1 FROM settings WHERE name = 'small'")?.exists([])
        };
        assert!(!database.read(stored).await.unwrap());
    }
}
