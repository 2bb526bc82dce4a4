//! Odds and expectations of games of chance, with cycles and with decisions of one player or two:
//! as exact fractions, modulo a prime, or between bounds that hold despite rounding.
//!
//! Without decisions a game is a Markov chain, with one player's it is a Markov decision process, and
//! with both players' it is a turn-based stochastic game.
//!
//! ```
//! use gunbai_chance::{Objective, Solver};
//! use gunbai_game::{Budget, Ending, Error, Game, Offer, Ratio, Turn};
//!
//! /// Players take turns at a die, and the first six wins.
//! struct FirstSix;
//!
//! impl Game for FirstSix {
//!     fn width(&self) -> usize {
//!         1
//!     }
//!
//!     fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
//!         let sixth = Ratio::ONE / Ratio::from(6);
//!         offer.add_chance(Ratio::ONE - &sixth, Turn::Passes, position);
//!         offer.add_final_chance(sixth, Ending::Win);
//!         Ok(())
//!     }
//! }
//!
//! let mut solver = Solver::new(FirstSix, Objective::ODDS, [[0]], Budget::default())?;
//! assert_eq!(solver.exact()?[0].to_string(), "6/11");
//! # Ok::<(), gunbai_chance::SolveError>(())
//! ```

mod answer;
mod bounds;
mod conditional;
mod direct;
mod distribution;
mod endless;
mod error;
mod exact;
mod explore;
mod graph;
mod linear;
mod long_run;
mod mana_deal;
mod objective;
mod parallel;
mod precision;
mod problem;
mod rounded;
mod solver;
mod two_players;

pub use answer::{Bounds, Decision, Estimate, Player, Target, Value};
pub use distribution::{Distribution, Outcome};
pub use error::{Cause, Endless, NoLongRun, SolveError};
pub use gunbai_game::Play;
pub use linear::{NotPrime, Prime};
pub use mana_deal::ManaDeal;
pub use objective::Objective;
pub use precision::Precision;
pub use solver::Solver;
