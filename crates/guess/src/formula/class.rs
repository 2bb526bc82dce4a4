//! Which formulas a prover has a chance with. They are also those that people write.
//!
//! It is a rule of thumb, which steers the search. The prover itself says what it can read.

use super::expr::Expr;
use super::ops::{Binary, Unary};

/// What may still be done with a term.
#[derive(Clone, Copy, Default)]
pub struct Class {
    /// A bit for each variable that it has.
    variables: u64,
    /// Whether it does more than add multiples of those.
    is_bent: bool,
    /// Whether it grows as a count of bits does.
    is_tally: bool,
    /// Whether it divides by a variable.
    has_divisor: bool,
    /// Whether it grows with a variable, as a remainder by a constant does not.
    grows: bool,
}

impl Class {
    fn of_variable(index: usize) -> Self {
        Self { variables: 1 << (index % 64), grows: true, ..Self::default() }
    }

    pub fn unary(self, op: Unary) -> Option<Self> {
        use Unary::{Abs, BitLength, Golden, LowestBit, NextPower, Popcount, TrailingZeros};
        let is_tally = matches!(op, BitLength | Popcount | TrailingZeros);
        let is_known = is_tally || matches!(op, Abs | LowestBit | NextPower | Golden);
        (is_known && !self.is_tally && !self.has_divisor).then_some(Self {
            is_bent: true,
            is_tally,
            ..self
        })
    }

    pub fn binary(self, op: Binary, other: Self) -> Option<Self> {
        use Binary::{Add, And, BitAnd, BitOr, Divide, Gcd, Modulo, Multiply, Or, Subtract, Xor};
        let (joined, has_constant) =
            (self.joined(other), self.variables == 0 || other.variables == 0);
        let is_fine = match op {
            Gcd => false,
            // They can be equal only where both are small, so this hides some exceptions.
            _ if op.is_condition()
                && !matches!(op, And | Or)
                && !has_constant
                && self.grows != other.grows =>
            {
                false
            }
            Multiply => has_constant && !joined.is_tally,
            Divide | Modulo if other.variables == 0 => op == Modulo || !joined.is_tally,
            Divide | Modulo => {
                !(has_constant || joined.is_bent || self.variables & other.variables != 0)
            }
            Xor | BitAnd | BitOr => !(joined.is_tally || joined.has_divisor || has_constant),
            _ => {
                has_constant
                    || !joined.is_tally
                    || (op.is_condition() && self.is_tally == other.is_tally)
            }
        };
        is_fine.then_some(Self {
            is_bent: joined.is_bent || !matches!(op, Add | Subtract | Multiply),
            is_tally: joined.is_tally && op != Modulo && !op.is_condition(),
            has_divisor: joined.has_divisor
                || (matches!(op, Divide | Modulo) && other.variables != 0),
            grows: joined.grows && (op != Modulo || other.grows),
            ..joined
        })
    }

    fn joined(self, other: Self) -> Self {
        Self {
            variables: self.variables | other.variables,
            is_bent: self.is_bent || other.is_bent,
            is_tally: self.is_tally || other.is_tally,
            has_divisor: self.has_divisor || other.has_divisor,
            grows: self.grows || other.grows,
        }
    }

    /// `None` if a prover has no chance with it. Its variables may stand for terms, and then have their
    /// `classes`.
    pub fn of(expr: &Expr, classes: &[Self]) -> Option<Self> {
        let of = |part: &Expr| Self::of(part, classes);
        let is_square = |part: &Expr| matches!(part, Expr::Unary(Unary::Square, _));
        let is_product =
            |part: &Expr| matches!(part, Expr::Binary(Binary::Multiply | Binary::Divide, _));
        match expr {
            Expr::Var(index) => {
                Some(classes.get(*index).copied().unwrap_or(Self::of_variable(*index)))
            }
            Expr::Local(_) => Some(Self::of_variable(63)),
            // The root of a multiple of a square is a Beatty sequence.
            Expr::Unary(Unary::Isqrt, radicand) => {
                let mut sides = Some(&**radicand).filter(|part| is_product(part))?.children();
                sides.retain(|side| !matches!(side, Expr::Int(_)));
                let &[square] = &sides[..] else { return None };
                of(Some(square).filter(|part| is_square(part))?.children()[0])?.unary(Unary::Golden)
            }
            Expr::Item(_, index) => {
                Some(Self { is_bent: true, is_tally: false, grows: false, ..of(index)? })
            }
            Expr::Unary(op, operand) => of(operand)?.unary(*op),
            Expr::Binary(op, sides) => of(&sides[0])?.binary(*op, of(&sides[1])?),
            // Only a loop that runs through a fixed sequence can be followed.
            Expr::Loop(each) if !each.first.iter().all(|first| matches!(first, Expr::Int(_))) => {
                None
            }
            _ => {
                let mut parts = expr.children().into_iter().map(of);
                let all = parts.try_fold(Self::default(), |all, part| Some(all.joined(part?)))?;
                Some(Self { is_bent: all.variables != 0, ..all })
            }
        }
    }
}
