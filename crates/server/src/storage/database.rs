//! The one thread that uses SQLite. Requests that arrive during a disk flush share the next one.

use std::sync::mpsc;
use std::{iter, thread};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::folder::Folder;
use crate::refusal::Refusal;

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

type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<AfterCommit> + Send>;
type AfterCommit = Box<dyn FnOnce()>;

pub struct Database {
    jobs: mpsc::Sender<Job>,
}

impl Database {
    pub fn start(mut folder: Folder) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || {
            // Borrows the whole folder, so that its lock lives as long as the thread.
            let folder = &mut folder;
            while let Ok(first) = queue.recv() {
                let group = iter::once(first).chain(queue.try_iter()).take(MAX_GROUP);
                match commit(&mut folder.connection, group) {
                    Ok(committed) => committed.into_iter().for_each(|after_commit| after_commit()),
                    Err(error) => log::error!("cannot use the data folder: {error}"),
                }
            }
        });
        Self { jobs }
    }

    /// Runs `work` in a transaction and, once that is on disk, `publish`.
    ///
    /// Both run in the order of the calls, even if the caller has gone away, so what is published
    /// to memory is always what is on disk.
    pub async fn transact<T: 'static, U: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
        publish: impl FnOnce(T) -> U + Send + 'static,
    ) -> Result<U, Refusal> {
        let (reply, replied) = oneshot::channel();
        let job: Job = Box::new(move |connection| {
            let outcome = match work(connection) {
                Ok(value) => Ok(value),
                Err(Abort::Refused(refusal)) => Err(refusal),
                Err(Abort::Failed(error)) => return Err(error),
            };
            Ok(Box::new(move || drop(reply.send(outcome.map(publish)))))
        });
        self.jobs.send(job).map_err(|_| Refusal::Storage)?;
        // A group that fails drops its replies unsent.
        replied.await.unwrap_or(Err(Refusal::Storage))
    }
}

fn commit(
    connection: &mut Connection,
    group: impl Iterator<Item = Job>,
) -> rusqlite::Result<Vec<AfterCommit>> {
    let group: Vec<Job> = group.collect();
    let transaction = connection.transaction()?;
    let done = group.into_iter().map(|job| job(&transaction)).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(done)
}

#[cfg(test)]
mod tests {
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
        let failed = database.transact(fill_the_disk, |()| unreachable!("published")).await;
        assert!(matches!(failed, Err::<(), _>(Refusal::Storage)));

        let count = "SELECT count(*) FROM settings";
        let stored = |sql: &Connection| Ok(sql.query_one(count, [], |row| row.get::<_, u32>(0))?);
        assert_eq!(database.transact(stored, |count| count).await.unwrap(), 0);
    }
}
