//! Storing, loading and erasing a series, in steps so short that no other series waits for long.

use std::sync::Arc;

use gunbai_draw::DrawId;
use gunbai_evening::{Refusal, Result};
use tokio::sync::Mutex;

use super::commit::Commit;
use super::database::Database;
use super::folder::Folder;
use super::index;
use super::logs::{self, PIECE_BYTES, Reading};
use super::media::Media;
use crate::aside::aside;

/// What the write-ahead log may take before its pages go to the database.
const LOG_BYTES: u64 = 5 << 20;
/// An upload must leave this much: the log, and the events of a hall of 10,000.
const DRAW_BYTES: u64 = 12 << 20;

pub struct Store {
    pub database: Database,
    pub media: Media,
    /// Held from the writing of a file until a series names it, so that it is not taken for a stray.
    pub adding_files: Arc<Mutex<()>>,
    /// The logs that are yet to be erased.
    doomed: parking_lot::Mutex<Vec<DrawId>>,
    erasing: Mutex<()>,
}

impl Store {
    pub fn start(folder: Folder) -> Self {
        Self {
            media: folder.media.clone(),
            database: Database::start(folder),
            adding_files: Arc::default(),
            doomed: Default::default(),
            erasing: Mutex::default(),
        }
    }

    /// All of it is stored or none. True if it leaves something for [`Store::erase`].
    pub async fn commit(&self, commit: Commit) -> Result<bool> {
        let (deletes, commit) = (commit.before.loses_to(&commit.after), Arc::new(commit));
        if deletes {
            self.media.keep_spare_room(false);
        }
        let pieces = commit.early_pieces().count();
        // Pieces that filled the disk could not even be erased again.
        if pieces > 0 && !self.media.has_room_for(((pieces + 1) * PIECE_BYTES) as u64 + LOG_BYTES) {
            return Err(Refusal::Storage);
        }
        for at in 0..pieces {
            let commit = commit.clone();
            let write = move |sql: &_| {
                commit
                    .early_pieces()
                    .nth(at)
                    .map_or(Ok(()), |(log, piece)| logs::append(sql, log, piece, None))
            };
            self.database.write(write).await?;
        }
        let last = commit.clone();
        self.database.write(move |sql| last.finish(sql)).await?;
        self.doomed.lock().extend(commit.before.logs_gone_from(&commit.after));
        Ok(deletes)
    }

    /// The text of each of its logs.
    pub async fn load(&self, series: DrawId) -> Result<Vec<Vec<u8>>> {
        let mut texts = Vec::new();
        for log in self.database.read(move |sql| index::logs_of(sql, series)).await? {
            let mut reading = Reading::default();
            while !reading.is_complete {
                reading = self.database.read(move |sql| logs::read_on(sql, log, reading)).await?;
            }
            texts.push(reading.text);
        }
        Ok(texts)
    }

    /// Whether the disk can take this much more, and keep what the draws need.
    pub fn can_spare(&self, bytes: u64) -> bool {
        self.media.has_room_for(bytes + DRAW_BYTES)
    }

    /// Only before any series is being created.
    pub async fn doom_orphans(&self) -> Result<()> {
        let orphans = self.database.read(logs::orphans).await?;
        self.doomed.lock().extend(orphans);
        Ok(())
    }

    /// Erases from the disk whatever was deleted. It can be cut off, or fail, and be run again.
    pub async fn erase(&self) -> Result<()> {
        let _turn = self.erasing.lock().await;
        self.erase_files().await?;
        while let Some(log) = self.next_doomed() {
            if self.database.write(move |sql| logs::erase_on(sql, log)).await? {
                self.doomed.lock().retain(|&other| other != log);
            }
        }
        self.database.erase_old_pages().await.map(|()| self.media.keep_spare_room(true))
    }

    /// Deletes the pictures and music that no series uses.
    pub async fn erase_files(&self) -> Result<()> {
        let (no_uploads, media) =
            (self.adding_files.clone().lock_owned().await, self.media.clone());
        let used = self.database.read(index::files).await?;
        aside(move || (media.keep_only(&used), no_uploads).0).await.map_err(|_| Refusal::Storage)
    }

    /// Apart, so that the lock is not held while the log is erased.
    fn next_doomed(&self) -> Option<DrawId> {
        self.doomed.lock().last().copied()
    }
}
