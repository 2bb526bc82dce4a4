//! Solves games without chance: Grundy values, winners and winning moves.
//!
//! It is internal to gunbai, and changes freely. Programs use `gunbai-ask`.

mod acyclic;
mod cycles;
mod error;
mod far;
mod heaps;
mod numbering;
mod outcomes;
mod period;
mod recognised;
mod retrograde;
mod solver;
mod stop;
mod sums;
mod value;

pub use error::{Cause, Irregularity, SolveError};
pub use far::Quantity;
pub use gunbai_game::Play;
pub use heaps::{CheckpointError, HeapMove, Heaps, ProvedPeriod};
pub use period::{ObservedPeriod, Period};
pub use solver::Solver;
pub use value::{BestMove, Table, Value, Winner};
