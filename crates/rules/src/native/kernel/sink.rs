//! What the translation of one state of a kernel keeps track of.

use cranelift_codegen::ir::{Block, StackSlot, Value};
use cranelift_frontend::Variable;
use cranelift_module::FuncId;

use crate::ir::{Function, Offer};
use crate::kernel::machine::Machine;

/// A ratio as two ints, which are not reduced. The denominator is positive.
#[derive(Clone, Copy)]
pub struct Fraction {
    pub numerator: Value,
    pub denominator: Value,
}

/// A value in registers. Only a pair of doubles has two: its low part, and then its high one.
pub type Number = Vec<Value>;

/// What a position's options come to so far.
#[derive(Clone)]
pub struct Tally {
    /// What the position scores whatever happens next.
    pub own: Vec<Variable>,
    /// The greatest of its decisions, negated for a player who minimises. For Grundy values, their set.
    pub best: Vec<Variable>,
    pub has_decision: Variable,
    /// Its chances' values, each times its numerator over `denominator`.
    pub sum: Vec<Variable>,
    /// For a ball, the sum of the sizes of those partial sums. For a pair of doubles, their count.
    pub rounding: Variable,
    pub has_chance: Variable,
    pub denominator: Variable,
    /// The sum of the numerators, and of those whose value is not known: they lead back to an open position.
    pub total: Variable,
    pub unsolved: Variable,
    /// How many options the runtime holds for later.
    pub deferred: Variable,
    /// The Grundy value of the move that is being translated.
    pub xor: Variable,
}

/// What a state's text may do.
#[derive(Clone, Copy)]
pub struct Uses {
    pub chances: bool,
    pub decisions: bool,
    pub own_score: bool,
}

/// One target of an offer in a stretch, which is folded once the stretch's length is known.
pub struct Pending {
    pub is_reached: Variable,
    /// The words of a [`Range`](crate::kernel::blocks::Range) by their offsets, and then the chance's parts.
    pub fields: Vec<(usize, Kept)>,
    pub chance: Option<[Kept; 2]>,
}

#[derive(Clone, Copy)]
pub enum Kept {
    Constant(i64),
    Variable(Variable),
}

pub struct Sink<'a> {
    pub machine: &'a mut Machine,
    /// The function of each node that has one.
    pub ids: &'a [Option<FuncId>],
    pub long_range: i64,
    pub node: usize,
    pub state: &'a Function,
    pub uses: Uses,
    pub args: Vec<Value>,
    /// Where the position's value goes.
    pub cell: Value,
    /// The turn, where there are rows, and the number of the visit, where there are cycles.
    pub turn: Value,
    pub visit: Value,
    pub tally: Tally,
    /// A byte for each Grundy value, once they are too many for a word.
    pub marks: Option<StackSlot>,
    /// For floats around a call, and for the value of a state of single use.
    pub spills: StackSlot,
    /// After the last option; and after the value has been stored, or in a sweep left unknown.
    pub settle: Block,
    pub done: Block,
    /// By the number of the exit, or 0 for a call that has failed.
    pub exits: Vec<(usize, Block)>,
    /// Whether this pass over the body only looks for an ending.
    pub is_dry: bool,
    /// The one denominator of all chances, if an earlier translation found them all constant.
    pub denominator: Option<i64>,
    /// The least common multiple of those that this translation has met, while all are constant.
    pub multiple: Option<i64>,
    /// Whether some chance may lead back to the position itself.
    pub may_repeat: bool,
    pub pending: Vec<Pending>,
    /// The functions that are yet to be defined, for the scores of these offers.
    pub scorers: Vec<(FuncId, Offer)>,
}
