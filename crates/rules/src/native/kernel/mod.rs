//! Translating a state to the function that its author would have written: each offer looks its target up,
//! calls that target's function if the value is unknown, and folds the value in.
//!
//! Expressions and loops are translated as for offers. Only what an offer does differs.

mod cells;
mod exits;
mod fractions;
mod function;
mod lists;
mod lookup;
mod mex;
mod numbers;
mod options;
mod ranges;
mod residues;
mod sink;
mod tally;

pub use self::function::define;
pub use self::ranges::has_single_targets;
pub use self::sink::{Fraction, Sink};
