//! From the checked form to native code, through Cranelift.

mod arithmetic;
mod builder;
mod code;
mod expression;
mod facts;
mod failing;
mod kernel;
mod linker;
mod lists;
mod loops;
mod memo;
mod objects;
mod offers;
mod ranges;
mod statement;
mod streams;
mod unboxed;
mod views;

pub use self::code::{Code, EXISTS, Entry, can_run};
