//! What a game is: the trait at which rules and solvers meet, and the limits that bind both.
//!
//! A position is a fixed number of integers. A game says what each position offers:
//!
//! ```
//! use gunbai_game::{Error, Game, Offer};
//!
//! /// Take up to half of the heap.
//! struct Halving;
//!
//! impl Game for Halving {
//!     fn width(&self) -> usize {
//!         1
//!     }
//!
//!     fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
//!         let heap = position[0];
//!         offer.add_range(&[heap - 1], &[-1], heap as u64 / 2);
//!         Ok(())
//!     }
//! }
//!
//! let mut offer = Offer::new(1);
//! Halving.expand(&[5], &mut offer)?;
//! assert_eq!(offer.branches().map(|branch| branch.count()).sum::<u64>(), 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! Items that are hidden from these pages join gunbai's own crates, and may change in any release.

#[doc(hidden)]
pub mod amount;
mod budget;
#[doc(hidden)]
pub mod carrying;
mod ending;
mod game;
mod grid;
mod heap_rule;
#[doc(hidden)]
pub mod hints;
mod interner;
mod line_of_play;
mod offer;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod shifts;
#[doc(hidden)]
pub mod store;

#[doc(hidden)]
pub use budget::MeteredAllocator;
pub use budget::{Budget, Limit, Limits};
/// An exact fraction: the `RBig` of `dashu-ratio` 0.6, in every release.
pub use dashu_ratio::RBig as Ratio;
pub use ending::{Ending, Play};
#[doc(hidden)]
pub use game::Steady;
#[doc(hidden)]
pub use game::change_hash;
pub use game::{Error, Game, MAX_WIDTH};
pub use grid::Grid;
pub use heap_rule::{HeapRule, HeapRuleError};
pub use interner::Interner;
#[doc(hidden)]
pub use line_of_play::abridged_play;
pub use offer::{Branch, Offer, Turn};
