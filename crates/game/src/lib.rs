//! What a game is: the trait at which rules and solvers meet, and the limits that bind both.
//! A position is a fixed number of integers, and a game says what each position offers.
//!
//! It is internal to gunbai, and changes freely. Programs use `gunbai-ask`.

pub mod amount;
mod budget;

mod ending;
mod game;
mod grid;
mod heap_rule;
pub mod hints;
mod interner;
pub mod kernel;
mod line_of_play;
mod method;
mod multiple;
mod offer;
mod outcome;
pub mod platform;
pub mod record;
pub mod shifts;
mod size;
pub mod store;

pub use budget::{Budget, Limit, Limits, MeteredAllocator};
/// An exact fraction.
pub use dashu_ratio::RBig as Ratio;
pub use ending::{Ending, Play, Turn};
pub use game::{Error, Game, MAX_WIDTH, Steady, WrittenOffer};
pub use grid::Grid;
pub use heap_rule::{HeapRule, HeapRuleError};
pub use interner::Interner;
pub use line_of_play::abridged_play;
pub use method::{Method, Step};
pub use multiple::common_multiple;
pub use offer::{Branch, Offer};
pub use outcome::Outcome;
pub use size::saturating_size;
