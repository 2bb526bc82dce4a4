//! gunbai's rule language. A `.game` file is parsed, checked and compiled to native code, and the
//! result is a [`gunbai_game::Game`] for any solver.
//!
//! ```
//! use gunbai_game::{Budget, Game, Offer};
//! use gunbai_rules::{Program, Question};
//!
//! let text = "state heap(n) { for left in 0..n { move heap(left) } }";
//! let question = Question::Position("heap(3)");
//! let mut nim = Program::new("nim.game", text, &[], question, Budget::default())?;
//!
//! let start = nim.position()?;
//! let mut offer = Offer::new(nim.width());
//! nim.expand(&start[0], &mut offer)?;
//! // The loop has become one range of three moves.
//! assert_eq!(offer.branches().map(|branch| branch.count()).collect::<Vec<_>>(), [3]);
//! # Ok::<(), gunbai_game::Error>(())
//! ```

#[cfg(not(target_pointer_width = "64"))]
compile_error!("compiled rules keep pointers in 64-bit words, and so need a 64-bit machine");

mod analysis;
mod call;
mod check;
mod compiled;
mod front;
mod input;
mod instance;
mod ir;
mod native;
mod program;
mod rules;
mod runtime;
mod source;
mod stack;
mod stretch;
mod symbolic;
mod syntax;
#[cfg(test)]
mod twin;
mod types;

pub use front::Question;
pub use input::Input;
pub use instance::Argument;
pub use program::Program;
pub use source::RulesError;
#[doc(hidden)]
pub use {
    check::{Column, Layout},
    front::{Dial, Source},
    input::Given,
    instance::Instance,
    rules::{Query, Rules},
};
