//! The data folder: one SQLite file, and the one thread that uses it.

mod database;
mod folder;
pub mod queries;

pub use database::{Abort, Database};
pub use folder::open;
