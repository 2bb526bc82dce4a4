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
//! | [`Solve`] | Also its Grundy value, the winning moves and a proved period |
//! | [`Evaluate`] | The odds or the expected score, and the best decisions |
//! | [`Distribute`] | The chance of each total score |
//! | [`Tabulate`] | Values or decisions, over ranges of positions and a [`Sweep`] of params |
//! | [`Guess`] | A [`Formula`] for the Grundy values or the winners of such ranges |
//! | [`Check`] | Whether a formula of your own holds there |
//!
//! Items that are hidden from these pages join gunbai's own crates, and may change in any release.

mod chance;
mod check;
mod decimal;
mod distribution;
mod error;
mod evaluate;
mod far;
mod figure;
mod game;
mod guess;
#[doc(hidden)]
pub mod heaps;
#[doc(hidden)]
pub mod library;
mod memory;
mod question;
mod ranges;
mod sampler;
mod solve;
mod source;
mod sweep;
mod table;

pub use chance::{Accuracy, Chance, Mean, Measure};
pub use check::{Check, Counterexample, Verdict};
pub use distribution::{Distribute, Distribution, Quantile};
pub use error::{Advice, Error};
pub use evaluate::{Decision, Evaluate, Evaluation};
pub use far::Guessed;
pub use figure::Figure;
pub use game::Game;
pub use guess::{Conjecture, Guess};
pub use gunbai_chance::{Bounds, Outcome, Player, Prime, Value};
pub use gunbai_game::{Budget, Ending, Limit, Limits, Play, Ratio};
pub use gunbai_guess::{Formula, Language};
pub use gunbai_impartial::{Irregularity, ObservedPeriod, ProvedPeriod, Winner};
pub use gunbai_rules::{Input, RulesError};
pub use question::Question;
pub use solve::{Move, Solution, Solve, WhoWins};
pub use source::Source;
pub use sweep::Sweep;
pub use table::{Argument, Cells, Choice, Table, Tabulate};
#[doc(hidden)]
pub use {
    chance::checked_cut,
    decimal::{Rounding, fixed, rough, significant},
    game::Doubt,
    gunbai_guess::Table as Rows,
    gunbai_rules::Given,
    memory::default_memory_limit,
    sweep::number as parse_number,
    table::Repetition,
};
