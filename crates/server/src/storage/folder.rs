//! Opening a data folder, and bringing its schema up to date.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::secret::Secret;

/// The schema's version is the number of these applied. Append to it; never edit a released one.
const MIGRATIONS: &[M] =
    &[M::up(include_str!("schema-1.sql")), M::up(include_str!("schema-2.sql"))];

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("another gunbai server is using it")]
    InUse,
    #[error("a later version of gunbai wrote it (schema {0}, where this one knows {known})", known = MIGRATIONS.len())]
    TooNew(u32),
    #[error("its stored key is damaged")]
    Key,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
}

// Not a `source`, which would repeat the same words.
impl From<rusqlite::Error> for FolderError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

pub struct Folder {
    pub(super) connection: Connection,
    /// Draws are served from memory, so a second server would contradict this one.
    _lock: File,
}

pub fn open(path: &Path) -> Result<Folder, FolderError> {
    let mut builder = DirBuilder::new();
    // It holds the key, and openings that nobody may see yet.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;

    let lock = File::create(path.join("lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => FolderError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;

    let mut connection = Connection::open(path.join("gunbai.sqlite"))?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(FolderError::TooNew(version));
    }
    // FULL flushes the log at every commit; macOS needs `fullfsync` for that to reach the disk.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
    )?;
    // Waiting for a backup to let go would hold up every draw.
    connection.busy_timeout(Duration::ZERO)?;
    connection.set_prepared_statement_cache_capacity(64);
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(Folder { connection, _lock: lock })
}

impl Folder {
    /// The folder's own key, made on first use, so that the host link survives a restart.
    pub fn key(&self) -> Result<Secret, FolderError> {
        let insert = "INSERT OR IGNORE INTO settings VALUES ('key', ?)";
        self.connection.execute(insert, [Secret::random().expose()])?;
        let select = "SELECT value FROM settings WHERE name = 'key'";
        let key = self.connection.query_one(select, [], |row| row.get(0))?;
        Secret::new(key).ok_or(FolderError::Key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_schema_is_refused_and_left_alone() {
        let path = tempfile::tempdir().unwrap();
        open(path.path()).unwrap().connection.pragma_update(None, "user_version", 99).unwrap();
        let contents = || std::fs::read(path.path().join("gunbai.sqlite")).unwrap();
        let before = contents();
        assert!(matches!(open(path.path()), Err(FolderError::TooNew(99))));
        assert!(before == contents());
    }

    #[test]
    fn every_commit_is_flushed() {
        let path = tempfile::tempdir().unwrap();
        let folder = open(path.path()).unwrap();
        let level = folder.connection.pragma_query_value(None, "synchronous", |row| row.get(0));
        assert_eq!(level, Ok(2));
    }
}
