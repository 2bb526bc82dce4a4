//! The operations that are not linear, and what each means.

use dashu_int::ops::{Abs, BitTest, DivEuclid, RemEuclid, SquareRoot};
use dashu_int::{IBig, UBig};

use super::{Expr, Kind};

/// A term with so few values can be taken case by case.
const FEW_VALUES: usize = 16;
/// A greater power of two is not worked out.
const LARGEST_EXPONENT: usize = 4096;

/// Each has a value for all integers. Where the usual one has none, it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Multiply,
    /// It rounds down. With a divisor below 1, this and the remainder are 0.
    Divide,
    Modulo,
    Min,
    Max,
    /// These three are in two's complement.
    And,
    Or,
    Xor,
    /// The rest take one operand.
    Abs,
    /// These are 0 for a negative number.
    Isqrt,
    BitLength,
    Popcount,
    PowerOfTwo,
}

impl Op {
    pub fn of(self, operands: impl Into<Vec<Expr>>) -> Expr {
        let operands: Vec<Expr> = operands.into();
        let constants: Option<Vec<IBig>> = operands.iter().map(|x| x.constant().cloned()).collect();
        if let Some(value) = constants.and_then(|constants| self.apply(&constants)) {
            return value.into();
        }
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        let is_commutative = matches!(self, Self::Multiply | Self::And | Self::Or | Self::Xor);
        match (self, b.constant()) {
            _ if is_commutative && a.constant().is_some() => self.of([b.clone(), a.clone()]),
            (Self::Multiply, Some(factor)) => Expr::sum([(a.clone(), factor.clone())], IBig::ZERO),
            // With its factors outside, a square is seen to be one.
            (Self::Multiply, None) => {
                let [(p, a), (q, b)] = [a, b].map(Expr::factored);
                Expr::node(Kind::Op(self), vec![a, b]) * (p * q)
            }
            (Self::Divide, Some(divisor)) if divisor.is_one() => a.clone(),
            (Self::Divide | Self::Modulo, Some(divisor)) if *divisor <= IBig::ONE => 0.into(),
            (Self::Divide | Self::Modulo, _)
                if b.constant().is_none() && (a.at_least(0) & a.below(b)).truth() == Some(true) =>
            {
                if self == Self::Divide {
                    0.into()
                } else {
                    a.clone()
                }
            }
            (Self::Modulo, Some(divisor))
                if let Kind::Sum(factors, constant) = a.kind()
                    && factors.iter().chain([constant]).any(|own| own.abs() > *divisor) =>
            {
                let terms = a.parts().iter().cloned().zip(factors.iter().map(|own| own % divisor));
                self.of([Expr::sum(terms, constant % divisor), b.clone()])
            }
            // `x >> i & 1` tests one bit, which needs no division.
            (Self::Modulo, Some(divisor))
                if *divisor == IBig::from(2)
                    && let (Kind::Op(Self::Divide), [x, power]) = (a.kind(), a.parts())
                    && *power.kind() == Kind::Op(Self::PowerOfTwo) =>
            {
                Self::And.of([x.clone(), power.clone()]).equals(0).choose(0, 1)
            }
            (Self::Or | Self::Xor, Some(mask)) if mask.is_zero() => a.clone(),
            (Self::Xor, Some(mask)) if *mask == IBig::NEG_ONE => -a - 1,
            (Self::And, Some(mask)) if *mask >= IBig::ZERO && (mask & (mask + 1u8)).is_zero() => {
                Self::Modulo.of([a.clone(), b + 1])
            }
            (Self::Min | Self::Max, _) if let Some(is_less) = a.at_most(b).truth() => {
                if is_less == (self == Self::Min) { a } else { b }.clone()
            }
            (Self::Min | Self::Max, _) if b.at_most(a).truth() == Some(true) => {
                if self == Self::Min { b } else { a }.clone()
            }
            (Self::Abs, _) if a.range().is_natural() => a.clone(),
            _ => Expr::node(Kind::Op(self), operands),
        }
    }

    /// `None` for a power that is too large to hold.
    pub(crate) fn apply(self, operands: &[IBig]) -> Option<IBig> {
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        let natural = || UBig::try_from(a.clone()).unwrap_or_default();
        Some(match self {
            Self::Multiply => a * b,
            Self::Divide | Self::Modulo if *b < IBig::ONE => IBig::ZERO,
            Self::Divide => a.div_euclid(b),
            Self::Modulo => a.rem_euclid(b).into(),
            Self::Min => a.min(b).clone(),
            Self::Max => a.max(b).clone(),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Abs => a.abs(),
            Self::Isqrt => natural().sqrt().into(),
            Self::BitLength => natural().bit_len().into(),
            Self::Popcount => natural().count_ones().into(),
            Self::PowerOfTwo if *a < IBig::ZERO => IBig::ZERO,
            Self::PowerOfTwo => {
                IBig::ONE << usize::try_from(a).ok().filter(|&a| a <= LARGEST_EXPONENT)?
            }
        })
    }
}

impl Expr {
    /// A statement and two terms between which it chooses, if this term amounts to that.
    pub(crate) fn as_choice(&self) -> Option<[Self; 3]> {
        match (self.kind(), self.parts()) {
            (Kind::If, [test, a, b]) => Some([test.clone(), a.clone(), b.clone()]),
            (Kind::Op(Op::Min), [a, b]) => Some([a.at_most(b), a.clone(), b.clone()]),
            (Kind::Op(Op::Max), [a, b]) => Some([a.at_most(b), b.clone(), a.clone()]),
            (Kind::Op(Op::Abs), [a]) => Some([a.at_least(0), a.clone(), -a]),
            _ => None,
        }
    }

    /// All the values in its range, if they are few.
    pub(crate) fn few_values(&self) -> Option<Vec<IBig>> {
        self.range().values(FEW_VALUES)
    }
}
