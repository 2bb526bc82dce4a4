//! The pictures and music, as files beside the database. A file never changes once it is written.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "media";
/// Even deleting takes a write, so this file keeps room for one on a disk that others fill.
const SPARE: (&str, usize) = ("spare-room", 256 << 10);

#[derive(Clone)]
pub struct Media(PathBuf);

impl Media {
    /// Creates the data folder too, if need be.
    pub fn create(data: &Path) -> io::Result<Self> {
        let mut builder = DirBuilder::new();
        // The data folder holds the key, and openings that nobody may see yet.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(data.join(FOLDER))?;
        Ok(Self(data.join(FOLDER)))
    }

    /// Whether the disk has this many bytes free. One that cannot say is given the benefit.
    pub fn has_room_for(&self, bytes: u64) -> bool {
        fs4::available_space(&self.0).ok().is_none_or(|free| free >= bytes)
    }

    /// Returns once it is on disk, since an event will name it.
    pub fn write(&self, id: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::create(self.0.join(id))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        // Only Unix keeps a file's name apart from the file, and lets a folder be flushed.
        #[cfg(unix)]
        File::open(&self.0)?.sync_all()?;
        Ok(())
    }

    pub fn read(&self, id: &str) -> io::Result<Vec<u8>> {
        fs::read(self.0.join(id))
    }

    /// Takes the spare room, or gives it up. Nothing depends on its success.
    pub fn keep_spare_room(&self, keeps: bool) {
        let (path, size) = (self.0.with_file_name(SPARE.0), if keeps { SPARE.1 } else { 0 });
        if !path.metadata().is_ok_and(|spare| spare.len() == size as u64) {
            _ = fs::write(path, vec![0; size]);
        }
    }

    /// Deletes every file that it wrote, but for these.
    pub fn keep_only(&self, ids: &BTreeSet<String>) -> io::Result<()> {
        for entry in fs::read_dir(&self.0)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.len() == 32 && hex::decode(&name).is_ok() && !ids.contains(&name) {
                fs::remove_file(self.0.join(name))?;
            }
        }
        Ok(())
    }
}
