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
mod size;
mod statement;
mod streams;
mod unboxed;
mod views;

pub use self::code::{Code, Entry, Unit};
pub use self::size::{check_size, is_too_long_for_kernel};
