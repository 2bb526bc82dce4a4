//! Asks questions of a game that is written in gunbai's rule language. A typed question goes in, and a
//! typed answer comes out; the right solver is chosen for you.
//!
//! ```
//! use gunbai_ask::{Budget, Chance, Evaluate, Game, Measure, Solve, Source, Winner};
//!
//! let budget = Budget::default();
//! let rules = "state heap(n) { for k in 1..=n // 2 { move heap(n - k) } }";
//! let halving = Game::new(&Source::new("halve.game", rules), &budget)?;
//! let answer = halving.ask(&Solve::new(Some("heap(1000) + heap(77)")), None, &budget)?;
//! assert_eq!((answer.winner, answer.grundy), (Winner::First, Some(500 ^ 19)));
//!
//! let pig = Game::new(&Source::built_in("pig").unwrap().set("goal", "5"), &budget)?;
//! let answer = pig.ask(&Evaluate::new(None, Chance::new(Measure::Odds)), None, &budget)?;
//! assert_eq!(answer.figure.to_string(), "216/271");
//! # Ok::<(), gunbai_ask::Error>(())
//! ```
//!
//! | Question | Answer |
//! | --- | --- |
//! | [`WhoWins`] | The [`Winner`] of a game without chance |
//! | [`BestMoves`] | Its winning moves alone |
//! | [`Solve`] | Also its Grundy value, the best moves and a proved period. Beyond a search, a proved formula answers these three |
//! | [`SolveOrGuess`] | The same, or else a guess for a position that is out of reach |
//! | [`Evaluate`] | The odds or the expected score, and the best decisions |
//! | [`Distribute`] | The chance of each total score or outcome, of a game or of [dice](Source::dice) |
//! | [`Tabulate`] | Values or decisions, over ranges of positions and a [`Sweep`] of params |
//! | [`Guess`] | A [`Formula`] for the Grundy values or the winners of such ranges, and its [`Proof`] |
//! | [`Check`] | Whether a formula of your own holds there |
//! | [`Count`] | How many of their positions are won, lost and drawn |
//! | [`Match`] | The [`Scene`] that some moves against the solver lead to |
//! | [`Survey`] | Which states and arguments play soon meets |

#![warn(missing_docs)]

mod chance;
mod check;
mod count;
pub mod decimal;
mod distribution;
mod error;
mod evaluate;
mod far;
mod figure;
mod game;
mod guess;
pub mod heaps;
pub mod library;
#[cfg(not(target_family = "wasm"))]
mod memory;
mod parts;
mod period;
mod play;
mod proof;
mod question;
mod ranges;
mod sampler;
mod share;
mod slow;
mod solve;
mod source;
mod survey;
mod sweep;
mod table;

pub use chance::{Accuracy, Chance, Mean, Measure, checked_cut};
pub use check::{Check, Counterexample, Verdict};
pub use count::{Count, Counts};
pub use dashu_int::UBig;
pub use distribution::{Distribute, Distribution, Moments, Quantile, Subject};
pub use error::{Advice, Error};
pub use evaluate::{Decision, Evaluate, Evaluation};
pub use far::{Attempt, Guessed, GuessedSolution, Proved, SolveOrGuess};
pub use figure::Figure;
pub use game::{Doubt, Game};
pub use guess::{Conjecture, Finding, Guess};
pub use gunbai_chance::{Bounds, ManaDeal, NotPrime, Outcome, Player, Prime, Value};
pub use gunbai_game::Outcome as Named;
pub use gunbai_game::{Budget, Ending, Limit, Limits, MeteredAllocator, Method, Play, Ratio, Step};
pub use gunbai_guess::{Formula, Language, Table as Rows};
pub use gunbai_impartial::{Irregularity, ObservedPeriod, Period, ProvedPeriod, Winner};
pub use gunbai_rules::{
    Declaration, Given, Input, Outline, Role, RulesError, built_in_functions, keywords, unquoted,
};
#[cfg(not(target_family = "wasm"))]
pub use memory::default_memory_limit;
pub use play::{Event, Match, Next, Offered, Scene, Worth};
pub use proof::Proof;
pub use question::Question;
pub use solve::{BestMoves, Move, Solution, Solve, WhoWins};
pub use source::{Source, power_as_xor};
pub use survey::{Sighting, Survey, Terrain};
pub use sweep::{Sweep, half_width, number as parse_number};
pub use table::{Argument, Cells, Choice, Repetition, Table, Tabulate};
