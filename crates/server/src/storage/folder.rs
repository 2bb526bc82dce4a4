//! Opening a data folder, and bringing its schema up to date.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::settings;
use crate::secret::Secret;
use crate::wire::NetworkChoice;

/// The schema's version is the number of these applied. Append to it; never edit a released one.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("schema-1.sql")),
    M::up(include_str!("schema-2.sql")),
    M::up(include_str!("schema-3.sql")),
    M::up(include_str!("schema-4.sql")),
    M::up(include_str!("schema-5.sql")),
    M::up(include_str!("schema-6.sql")),
];

const DATABASE: &str = "gunbai.sqlite";
const LOCK: &str = "lock";
/// Where the server last listened.
const ADDRESS: &str = "address";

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
    path: PathBuf,
    /// Draws are served from memory, so a second server would contradict this one.
    _lock: File,
}

pub fn open(path: &Path) -> Result<Folder, FolderError> {
    let mut builder = DirBuilder::new();
    // It holds the key, and openings that nobody may see yet.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;

    let lock = File::create(path.join(LOCK))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => FolderError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;

    let mut connection = Connection::open(path.join(DATABASE))?;
    #[cfg(unix)]
    keep_private(path);
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(FolderError::TooNew(version));
    }
    // FULL flushes the log at every commit; macOS needs `fullfsync` for that to reach the disk.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
    )?;
    // In kB. A long list's codes and commitments go all over their indexes.
    connection.pragma_update(None, "cache_size", -32_000)?;
    // Waiting for a backup to let go would hold up every draw.
    connection.busy_timeout(Duration::ZERO)?;
    connection.set_prepared_statement_cache_capacity(64);
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(Folder { connection, path: path.into(), _lock: lock })
}

/// For a folder that was there already, and for files put back from a backup. SQLite gives any
/// file that it adds the database's own mode.
#[cfg(unix)]
fn keep_private(path: &Path) {
    for ending in ["", "-wal", "-shm"] {
        let mode = std::os::unix::fs::PermissionsExt::from_mode(0o600);
        // The last two may not exist, and a memory stick has no modes.
        _ = std::fs::set_permissions(path.join(format!("{DATABASE}{ending}")), mode);
    }
}

pub fn is_in_use(path: &Path) -> bool {
    File::open(path.join(LOCK))
        .is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
}

pub fn last_address(path: &Path) -> Option<SocketAddr> {
    std::fs::read_to_string(path.join(ADDRESS)).ok()?.parse().ok()
}

/// The key of a folder that another server has open.
pub fn key_in_use(path: &Path) -> Option<String> {
    let sql = Connection::open_with_flags(path.join(DATABASE), OpenFlags::SQLITE_OPEN_READ_ONLY);
    sql.and_then(|sql| settings::key(&sql)).ok()
}

impl Folder {
    /// The folder's own key, made on first use, so that the host link survives a restart.
    pub fn key(&self) -> Result<Secret, FolderError> {
        settings::put_key_if_none(&self.connection, Secret::random().expose())?;
        Secret::new(settings::key(&self.connection)?).ok_or(FolderError::Key)
    }

    pub fn network(&self) -> Result<NetworkChoice, FolderError> {
        Ok(settings::network(&self.connection)?)
    }

    /// For a second start to find this server, and for the next to take the same port.
    pub fn note_address(&self, address: SocketAddr) {
        // A full disk must not keep the server from showing what it has.
        _ = std::fs::write(self.path.join(ADDRESS), address.to_string());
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
