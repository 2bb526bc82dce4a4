//! From the checked form to native code, through Cranelift.

mod affine;
mod arithmetic;
mod builder;
mod code;
mod expression;
mod loops;
mod objects;
mod offers;
mod ranges;
mod size;
mod statement;
mod walk;

pub use self::affine::{Induction, inductions, stepped_variables};
pub use self::arithmetic::fold;
pub use self::builder::Globals;
pub use self::code::{Code, Entry, Unit};
pub use self::loops::FEW_ITERATIONS;
pub use self::size::check_size;
pub use self::walk::{Node, any_node};
