//! Solves games without chance: Grundy values, winners and winning moves.
//!
//! Implement [`gunbai_game::Game`], or compile a `.game` file with `gunbai-rules`, and hand it to a
//! [`Solver`].
//!
//! ```
//! use gunbai_game::{Budget, Error, Game, Offer};
//! use gunbai_impartial::{Play, Solver, Winner};
//!
//! struct Nim;
//!
//! impl Game for Nim {
//!     fn width(&self) -> usize {
//!         1
//!     }
//!
//!     fn expand(&mut self, heap: &[i64], offer: &mut Offer) -> Result<(), Error> {
//!         offer.add_range(&[0], &[1], heap[0] as u64);
//!         Ok(())
//!     }
//! }
//!
//! let mut solver = Solver::new(Nim, Play::Normal, Budget::default());
//! let heaps = [[3], [4], [5]];
//! let value = solver.solve(&heaps)?;
//! assert_eq!((value.winner, value.grundy), (Winner::First, Some(2)));
//! let best = &solver.winning_moves(&heaps, 1)?[0];
//! assert_eq!((best.part, &best.to[..]), (0, &[vec![1]][..]));
//! # Ok::<(), gunbai_impartial::SolveError>(())
//! ```

mod acyclic;
mod cycles;
mod error;
mod far;
mod heaps;
mod outcomes;
mod period;
mod recognised;
mod retrograde;
mod solver;
mod stop;
mod sums;
mod value;

pub use error::{Cause, Irregularity, SolveError};
pub use gunbai_game::Play;
pub use heaps::{CheckpointError, HeapMove, Heaps, ProvedPeriod};
pub use period::ObservedPeriod;
pub use solver::{Solver, WinningMove};
pub use value::{Table, Value, Winner};
