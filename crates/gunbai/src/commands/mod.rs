//! One module for each subcommand: its arguments, and how it prints its result.

#[cfg(feature = "serve")]
pub mod backup;
pub mod completions;
#[cfg(feature = "solve")]
pub mod count;
#[cfg(feature = "solve")]
pub mod dist;
#[cfg(feature = "solve")]
mod formulas;
#[cfg(feature = "solve")]
pub mod games;
#[cfg(feature = "solve")]
pub mod guess;
#[cfg(feature = "solve")]
pub mod heaps;
#[cfg(feature = "solve")]
pub mod mana_deal;
#[cfg(feature = "solve")]
pub mod odds;
pub mod rank;
#[cfg(feature = "serve")]
pub mod serve;
#[cfg(feature = "solve")]
pub mod solve;
#[cfg(feature = "solve")]
pub mod table;
pub mod tie_odds;
pub mod verify;
#[cfg(all(feature = "serve", feature = "solve"))]
pub mod workbench;
