//! gunbai's rule language. A `.game` file is parsed, checked and compiled to native code, and the
//! result is a [`gunbai_game::Game`] for any solver.
//!
//! It is internal to gunbai, and changes freely. Programs use `gunbai-ask`.

#[cfg(not(target_pointer_width = "64"))]
compile_error!("compiled rules keep pointers in 64-bit words, and so need a 64-bit machine");

mod analysis;
mod call;
mod check;
mod checked;
mod compiled;
mod cut;
mod front;
mod input;
mod instance;
mod ir;
mod kernel;
mod literal;
mod lone_dice;
mod native;
mod rules;
mod runtime;
mod source;
mod stack;
mod stretch;
mod symbolic;
mod syntax;
mod translate;
#[cfg(test)]
mod twin;
mod types;

pub use analysis::Constant;
pub use check::{Column, Layout};
pub use front::{Dial, Question, Source};
pub use input::{Given, Input};
pub use instance::{Argument, Instance};
pub use kernel::Tuning;
pub use rules::{Query, Rules};
pub use runtime::Table;
pub use source::RulesError;
pub use syntax::unquoted;
pub use translate::{
    Decision, Hazard, LARGEST_ARGUMENT, Meaning, Part, RangesInLogic, Shape, Translation,
    Untranslatable, translate_formula,
};
