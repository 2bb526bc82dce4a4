//! Where the draws are kept if no folder is named.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

const NAME: &str = "gunbai-data";

/// For plain `serve`.
pub fn here() -> PathBuf {
    NAME.into()
}

/// For a double-click. One beside the program goes wherever the program is carried.
pub fn for_desktop() -> Result<PathBuf> {
    beside_program()
        .filter(|folder| folder.is_dir())
        .or_else(of_user)
        .context("there is no home folder; give --data")
}

/// Those of them that have draws.
pub fn in_use() -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = Vec::new();
    for folder in [Some(here()), beside_program(), of_user()].into_iter().flatten() {
        if gunbai_server::has_draws(&folder) && !found.iter().any(|known| is_same(known, &folder)) {
            found.push(folder);
        }
    }
    found
}

pub fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().ok() == b.canonicalize().ok()
}

fn beside_program() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_file_name(NAME))
}

fn of_user() -> Option<PathBuf> {
    let user = etcetera::base_strategy::choose_native_strategy().ok()?;
    // That is AppData\Local. A company may keep AppData\Roaming on a server, where SQLite is unsafe.
    Some(if cfg!(windows) { user.cache_dir() } else { user.data_dir() }.join("gunbai"))
}
