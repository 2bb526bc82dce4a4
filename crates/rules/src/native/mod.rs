//! From the checked form to native code, through Cranelift.

mod arithmetic;
mod builder;
mod code;
mod expression;
mod failing;
mod linker;
mod loops;
mod objects;
mod offers;
mod ranges;
mod size;
mod statement;
mod tracing;

pub use self::code::{Code, Entry, Unit};
pub use self::size::check_size;
