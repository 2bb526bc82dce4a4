//! One module for each subcommand: its arguments, and how it prints its result.

pub mod rank;
#[cfg(feature = "serve")]
pub mod serve;
pub mod tie_odds;
pub mod verify;
