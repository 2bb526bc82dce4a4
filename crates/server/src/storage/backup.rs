//! One archive of a data folder, made while a server may be using it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use tempfile::NamedTempFile;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::folder::{DATABASE, FIRST_WITH_LOGS, has_draws};
use super::{index, media};

/// A picture may be deleted between the copy of the database and its own. It then starts again.
const TRIES: usize = 5;

/// Why a backup could not be made.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    /// The folder has no database.
    #[error("there are no draws in {}", .0.display())]
    NoDraws(PathBuf),
    /// Only an earlier backup is replaced.
    #[error("{} exists, and is no backup of gunbai's", .0.display())]
    WouldOverwrite(PathBuf),
    /// The database could not be copied.
    #[error("cannot copy the database: {0}")]
    Database(String),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes the data folder `data` to `file`, as a ZIP archive that only its owner can read.
///
/// It has the draws as they stood at one moment, with their pictures and music, but not the key.
pub fn backup(data: &Path, file: &Path) -> Result<(), BackupError> {
    if !has_draws(data) {
        return Err(BackupError::NoDraws(data.into()));
    }
    let is_backup =
        |old: File| ZipArchive::new(old).is_ok_and(|old| old.index_for_name(DATABASE).is_some());
    if file.metadata().is_ok_and(|old| !old.is_file() || old.len() > 0)
        && !File::open(file).is_ok_and(is_backup)
    {
        return Err(BackupError::WouldOverwrite(file.into()));
    }
    let folder = std::path::absolute(file)?.with_file_name("");
    for tries in 1.. {
        let (copy, mut archive) =
            (NamedTempFile::new_in(&folder)?, NamedTempFile::new_in(&folder)?);
        let files = copy_database(data, copy.path())
            .map_err(|error| BackupError::Database(error.to_string()))?;
        match pack(archive.as_file_mut(), copy.path(), data, files) {
            Err(ZipError::Io(error))
                if error.kind() == io::ErrorKind::NotFound && tries < TRIES =>
            {
                continue;
            }
            packed => packed.map_err(io::Error::from)?,
        }
        archive.persist(file).map_err(io::Error::from)?;
        break;
    }
    Ok(())
}

/// `VACUUM INTO` reads one snapshot, so the server's writes never make it start again. Gives the
/// files that the copy names.
fn copy_database(data: &Path, copy: &Path) -> rusqlite::Result<BTreeSet<String>> {
    let live = Connection::open_with_flags(data.join(DATABASE), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    live.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
    let copy = Connection::open(copy)?;
    copy.execute_batch("DELETE FROM settings WHERE name = 'key'; VACUUM")?;
    let version: u32 = copy.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize >= FIRST_WITH_LOGS { index::files(&copy) } else { Ok(BTreeSet::new()) }
}

fn pack(
    archive: &mut File,
    database: &Path,
    data: &Path,
    files: BTreeSet<String>,
) -> Result<(), ZipError> {
    let (mut zip, private) =
        (ZipWriter::new(archive), SimpleFileOptions::default().unix_permissions(0o600));
    zip.start_file(DATABASE, private.large_file(true))?;
    io::copy(&mut File::open(database)?, &mut zip)?;
    for name in files.iter().map(|id| format!("{}/{id}", media::FOLDER)) {
        // Pictures and music are compressed already.
        zip.start_file(&name, private.compression_method(CompressionMethod::Stored))?;
        io::copy(&mut File::open(data.join(name))?, &mut zip)?;
    }
    Ok(zip.finish()?.sync_all()?)
}
