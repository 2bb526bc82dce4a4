//! The bytecode.
//!
//! All the functions of a program share one file of registers, in which each has its own, and constants are
//! registers that nothing writes. So an operand is one load, and a call needs no frame unless it recurses.

use crate::ir::{Builtin, Op};
use crate::source::Span;

pub type Register = u32;
/// The index of an instruction. While a function is being lowered, it is the number of a label.
pub type Address = u32;

/// The register that says how many iterations of a stretch follow the one that is being run. Stretches do
/// not nest, so one is enough.
pub const MORE: Register = 0;
/// Each global has a register, from this one on.
pub const FIRST_GLOBAL: Register = 1;

/// Where there is a result, its register comes first.
#[repr(u8)]
pub enum Instruction {
    Copy(Register, Register),

    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    FloorDivide(Register, Register, Register),
    Modulo(Register, Register, Register),
    And(Register, Register, Register),
    Or(Register, Register, Register),
    Xor(Register, Register, Register),
    ShiftLeft(Register, Register, Register),
    ShiftBitsLeft(Register, Register, Register),
    ShiftRight(Register, Register, Register),
    Min(Register, Register, Register),
    Max(Register, Register, Register),
    Abs(Register, Register),
    Popcount(Register, Register),
    BitLength(Register, Register),
    Equal(Register, Register, Register),
    NotEqual(Register, Register, Register),
    Less(Register, Register, Register),
    LessOrEqual(Register, Register, Register),
    Builtin(Register, Box<(Builtin, [Register; 3])>),

    /// These five put their result in an owner. It is nearly always a short fraction, which has no references.
    Widen(Register, Register),
    RatioAdd(Register, Register, Register),
    RatioSubtract(Register, Register, Register),
    RatioMultiply(Register, Register, Register),
    RatioDivide(Register, Register, Register),

    Jump(Address),
    JumpIfEqual(Register, Register, Address),
    JumpIfNotEqual(Register, Register, Address),
    JumpIfLess(Register, Register, Address),
    JumpIfLessOrEqual(Register, Register, Address),
    /// Ends an iteration: unless the counter is at its last value, it goes up and the body runs again.
    Next {
        counter: Register,
        last: Register,
        body: Address,
        polls: bool,
    },
    /// Counts a step, and stops if a limit has been reached.
    Poll,
    Call(Box<Call>),
    Return(Register),
    NoReturn,
    /// Takes a call's result from the helper's cache and jumps, if it is there.
    Recall(Address, Box<Call>),
    Remember(Box<Call>),

    Len(Register, Register),
    Index(Register, Register, Register),
    /// Takes over the references to the items, if they are objects.
    NewList {
        list: Register,
        holds_objects: bool,
        items: Box<[Register]>,
    },
    Push {
        list: Register,
        item: Register,
    },
    Assign(Box<Assignment>),
    Retain(Register),
    /// Releases what `owner` holds, and gives it the reference to `object`.
    Replace {
        owner: Register,
        object: Register,
    },
    /// Releases what each owner holds.
    Release(Box<[Register]>),
    /// The integer that stands for a list in a position, and the list that one stands for.
    Intern(Register, Register),
    ListOf(Register, Register),

    /// Gives how many words of the offer have been written.
    Written(Register),
    /// Gives that too, and then writes some more.
    Write(Register, Box<[Register]>),
    /// Adds `field` to the header at `record`.
    Amend {
        record: Register,
        field: Register,
    },
    /// Gives a probability's number, and jumps if the chance is to be skipped.
    Chance(Register, Register, Address),
    ScoreBranch {
        record: Register,
        amount: Register,
    },
    ScoreBranchByInt {
        record: Register,
        int: Register,
    },
    ScoreLine {
        record: Register,
        first: Register,
        slope: Register,
    },
    ScorePosition(Register),
    /// Drops all that has been offered.
    Withdraw,
    Settle {
        width: u32,
        can_decide: bool,
    },

    /// Starts a stretch that covers the rest of a `for` loop.
    Stretch {
        counter: Register,
        last: Register,
    },
    /// Gives the slope of a variable that falls by a step.
    Fall(Register, Register),
    /// Gives the slope of a result, and cuts the stretch where that would change.
    Follow(Register, Box<Operation>),
    /// Cuts the stretch where an int comes to be in a list, or out of it.
    KeepOutside {
        list: Register,
        int: Register,
        slope: Register,
    },
    /// Takes a variable to its value in the stretch's last iteration.
    Advance {
        variable: Register,
        slope: Register,
    },
    /// Fills in the count of the range at `record`, unless that is negative since it was not reached. If the
    /// range is not of moves, `chance` has the number of its probability, or 0 for a choice.
    Count {
        record: Register,
        chance: Register,
        is_of_moves: bool,
    },
}

#[derive(Clone)]
pub struct Call {
    pub helper: usize,
    pub args: Box<[Register]>,
    pub result: Register,
}

/// As [`Stmt::Assign`](crate::ir::Stmt::Assign). It takes over the reference to `value`, if that is an object.
pub struct Assignment {
    pub variable: Register,
    pub path: Box<[(Register, Span)]>,
    pub value: Register,
    pub is_object: bool,
    pub appends: bool,
}

/// An operation on values that vary in a stretch. Each operand is a value and its slope.
pub struct Operation {
    pub op: Op,
    pub operands: [[Register; 2]; 2],
    pub result: Register,
}

impl Instruction {
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump(target)
            | Self::JumpIfEqual(_, _, target)
            | Self::JumpIfNotEqual(_, _, target)
            | Self::JumpIfLess(_, _, target)
            | Self::JumpIfLessOrEqual(_, _, target)
            | Self::Next { body: target, .. }
            | Self::Recall(target, _)
            | Self::Chance(_, _, target) => Some(target),
            _ => None,
        }
    }
}
