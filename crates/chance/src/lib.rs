//! Odds and expectations of games of chance, with cycles and with decisions of one player or two:
//! as exact fractions, modulo a prime, or between bounds that hold despite rounding.
//!
//! Without decisions a game is a Markov chain, with one player's it is a Markov decision process, and
//! with both players' it is a turn-based stochastic game.
//!
//! It is internal to gunbai, and changes freely. Programs use `gunbai-ask`.

mod answer;
mod bounds;
mod conditional;

mod distribution;
mod endless;
mod error;
mod exact;
mod expectimax;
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
mod ties;
mod two_players;

pub use answer::{Bounds, Decision, Estimate, Player, Target, Value};
pub use distribution::{Distribution, Listing, Outcome};
pub use error::{Cause, Endless, NoLongRun, SolveError};
pub use gunbai_game::Play;
pub use linear::{NotPrime, Prime};
pub use mana_deal::ManaDeal;
pub use objective::Objective;
pub use precision::Precision;
pub use solver::{Appraisal, Decisions, Menu, Outcomes, Policy, Solver};
