//! What the translation knows of a list, and where a list that is never built sends its items.

use cranelift_codegen::ir::Value;
use cranelift_frontend::Variable;

use crate::analysis::Interval;
use crate::ir::{Function, Op};
use crate::source::Span;

/// Where a view's items lie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storage {
    /// In the object that its value is.
    Object,
    /// On the stack, or within another list.
    Borrowed,
    /// On the stack, where assignments change them.
    Changing,
}

#[derive(Clone, Copy)]
pub struct View {
    pub length: Value,
    pub items: Value,
    /// Of the ints within it, however deep.
    pub leaves: Interval,
    /// Of the lengths of its items, if they are lists.
    pub lengths: Interval,
    pub storage: Storage,
}

/// Any list's length.
pub const LENGTHS: Interval = Interval::new(0, 1 << 44);

/// What is done with each item.
#[derive(Clone, Copy)]
pub enum Consumer {
    /// It is appended to this word.
    Pack(Variable),
    /// It is folded into the first variable, and the second is set.
    Fold(Op, Variable, Variable, Span),
    /// The variable is set if it equals the value.
    Find(Value, Variable),
}

/// The comprehension whose pushes go to a consumer: its function, and its list there.
#[derive(Clone, Copy)]
pub struct Stream<'a>(pub &'a Function, pub usize, pub Consumer);
