//! The data folder: one SQLite file, and the one thread that uses it.
//!
//! The modules named after tables hold all the SQL. They know none of the rules.

mod columns;
mod database;
pub mod draws;
mod folder;
pub mod invitations;
pub mod listed_players;
pub mod remarks;
pub mod seats;

pub use columns::{DrawKey, Player, damaged};
pub use database::{Abort, Database};
pub use folder::open;
