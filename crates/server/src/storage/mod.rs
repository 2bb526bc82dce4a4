//! The data folder: one SQLite file, and the one thread that uses it.
//!
//! The modules named after what they store hold all the SQL. They know none of the rules.

pub mod ceremonies;
mod columns;
mod database;
pub mod deleted_rounds;
pub mod draws;
mod folder;
pub mod looks;
pub mod people;
pub mod progress;
pub mod remarks;
pub mod seats;
pub mod settings;
pub mod teams;

pub use database::{Abort, Database};
pub use folder::{is_in_use, key_in_use, last_address, open};
