//! Loops that do nothing unless a bit of a set says so. They can go from one such bit to the next, and so
//! spare the processor a branch that it cannot foresee.

use crate::ir::{Comparison, Expr, ExprKind, For, Function, Op, Stmt};
use crate::types::Type;

/// An iteration does nothing unless bit `counter + offset` of `set` is as `is_set` says.
pub struct BitTest<'a> {
    /// Locals that are never assigned, and come from outside the loop, under `&`, `|` and `^`.
    pub set: &'a Expr,
    pub offset: i64,
    pub is_set: bool,
}

/// What is skipped cannot fail, provided that the bit's place is from 0 to 62.
pub fn bit_test<'a>(function: &Function, each: &'a For) -> Option<BitTest<'a>> {
    let mut reader = Reader { function, counter: each.local, lets: Vec::new() };
    let mut rest = &each.body[..];
    while let [Stmt::Let(local, value), later @ ..] = rest {
        reader.place(value).or_else(|| reader.single_bit(value))?;
        (!function.locals[*local].is_assigned).then_some(())?;
        reader.lets.push((*local, value));

        rest = later;
    }
    let test = match rest {
        [Stmt::If(condition, then, otherwise), ..]
            if matches!((&then[..], &otherwise[..]), ([Stmt::Continue], [])) =>
        {
            reader.needed(condition, false)
        }
        [Stmt::If(condition, _, otherwise)] if otherwise.is_empty() => {
            reader.needed(condition, true)
        }
        _ => None,
    };
    let is_safe = |test: &BitTest| {
        reader
            .lets
            .iter()
            .all(|(_, value)| reader.single_bit(value).is_none_or(|offset| offset == test.offset))
    };
    test.filter(|test| is_safe(test) && !function.locals[each.local].is_assigned)
}

struct Reader<'a, 'f> {
    function: &'f Function,
    counter: usize,
    /// Those that start the body.  Each is a place or a single bit.
    lets: Vec<(usize, &'a Expr)>,
}

impl<'a> Reader<'a, '_> {
    /// A test that must pass for `condition` to come out as `wanted`.
    fn needed(&self, condition: &'a Expr, wanted: bool) -> Option<BitTest<'a>> {
        match &condition.kind {
            ExprKind::If(parts) => {
                // An `and` that is true, or an `or` that is false.
                let (second, shortcut) =
                    if wanted { (&parts[1], &parts[2]) } else { (&parts[2], &parts[1]) };
                matches!(shortcut.kind, ExprKind::Int(value) if (value != 0) != wanted)
                    .then_some(())?;
                let is_plain = |arg: &Expr| {
                    matches!(arg.kind, ExprKind::Int(_) | ExprKind::Local(_) | ExprKind::Global(_))
                };
                let cannot_fail = matches!(&parts[0].kind, ExprKind::Op(Op::Compare(_), args) if args.iter().all(is_plain));
                self.needed(&parts[0], wanted)
                    .or_else(|| self.needed(second, wanted).filter(|_| cannot_fail))
            }
            ExprKind::Op(
                Op::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)),
                args,
            ) => {
                let (ExprKind::Int(other), is_equal) =
                    (&args[1].kind, (*comparison == Comparison::Equal) == wanted)
                else {
                    return None;
                };
                if args[0].ty == Type::Bool {
                    return self.needed(&args[0], (*other != 0) == is_equal);
                }
                let ExprKind::Op(Op::And, sides) = &args[0].kind else { return None };
                let (set, offset) = match (&sides[0].kind, &sides[1].kind, other) {
                    (ExprKind::Op(Op::ShiftRight, shifted), ExprKind::Int(1), 0 | 1) => {
                        (&shifted[0], self.place(&shifted[1])?)
                    }
                    (_, _, 0) => [0, 1]
                        .into_iter()
                        .find_map(|at| Some((&sides[at], self.single_bit(&sides[1 - at])?)))?,
                    _ => return None,
                };
                self.is_steady(set).then_some(BitTest {
                    set,
                    offset,
                    is_set: (*other == 1) == is_equal,
                })
            }
            _ => None,
        }
    }

    fn defined(&self, expr: &Expr) -> Option<&'a Expr> {
        let ExprKind::Local(local) = expr.kind else { return None };
        self.lets.iter().find(|(own, _)| *own == local).map(|&(_, value)| value)
    }

    /// The offset, if `expr` is the counter plus a small one.
    fn place(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Local(local) if *local == self.counter => Some(0),
            ExprKind::Local(_) => self.place(self.defined(expr)?),
            ExprKind::Op(op @ (Op::Add | Op::Subtract), args)
                if let ExprKind::Int(step @ 0..64) = args[1].kind =>
            {
                Some(self.place(&args[0])? + if *op == Op::Add { step } else { -step })
            }
            _ => None,
        }
    }

    /// The same, if `expr` is 1 shifted to such a place.
    fn single_bit(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Op(Op::ShiftLeft | Op::ShiftBitsLeft, args)
                if matches!(args[0].kind, ExprKind::Int(1)) =>
            {
                self.place(&args[1])
            }
            _ => self.single_bit(self.defined(expr)?),
        }
    }

    fn is_steady(&self, set: &Expr) -> bool {
        match &set.kind {
            ExprKind::Local(local) => {
                *local != self.counter
                    && self.defined(set).is_none()
                    && !self.function.locals[*local].is_assigned
            }
            ExprKind::Op(Op::And | Op::Or | Op::Xor, args) => {
                args.iter().all(|arg| self.is_steady(arg))
            }
            _ => false,
        }
    }
}
