//! An interpreter of the checked form, for WebAssembly and for systems that forbid executable memory.
//!
//! `lower/` makes a register bytecode, and `run.rs` runs it against the same runtime as native code. It
//! writes the same offers, has the same faults, and counts the same steps. It has no kernels.

mod arithmetic;
mod instruction;
mod lists;
mod lower;
mod memo;
mod program;
mod run;
mod slopes;

pub use self::lower::compile;
pub use self::program::{Program, Routine};
pub use self::run::run;
