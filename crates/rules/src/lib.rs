//! gunbai's rule language. A `.game` file is parsed, checked and compiled to native code or to bytecode, and
//! the result is a [`gunbai_game::Game`] for any solver.
//!
//! It is internal to gunbai, and changes freely. Programs use `gunbai-ask`.

// Without native code, the kernels' runtime has no caller.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(any(target_pointer_width = "64", target_family = "wasm")))]
compile_error!("compiled rules keep pointers in 64-bit words, and so need a 64-bit machine");

mod analysis;
mod call;
mod check;
mod checked;
mod code;
mod compiled;
mod cut;
mod front;
mod input;
mod instance;
mod interpreter;
mod ir;
mod kernel;
mod literal;
mod lone_dice;
#[cfg_attr(target_family = "wasm", path = "native/absent.rs")]
mod native;
mod outline;
mod rules;
mod runtime;
mod size;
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
pub use code::Engine;
pub use front::{Dial, Question, Source};
pub use input::{Given, Input};
pub use instance::{Argument, Instance};
pub use kernel::Tuning;
pub use outline::{Declaration, Outline, Role, built_in_functions, keywords};
pub use rules::{Query, Rules};
pub use runtime::Table;
pub use source::RulesError;
pub use syntax::unquoted;
pub use translate::{
    Decision, Hazard, LARGEST_ARGUMENT, Meaning, Part, RangesInLogic, Shape, Translation,
    Untranslatable, translate_formula,
};
