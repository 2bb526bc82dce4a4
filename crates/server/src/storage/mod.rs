//! The data folder: one SQLite file, the one thread that uses it, and the pictures and music beside
//! it. Nothing here knows the rules of a draw.

mod backup;
mod commit;
mod database;
mod folder;
mod import;
pub mod index;
mod json;
mod logs;
mod media;
pub mod settings;
mod store;

pub use backup::{BackupError, backup};
pub use commit::Commit;
pub use folder::{Folder, has_draws, is_in_use, key_in_use, last_address};
pub use store::Store;
