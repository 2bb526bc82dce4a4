//! Interval arithmetic on terms.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use hashbrown::HashMap;

use super::{Expr, Kind, Op, Var};

/// Bounds that include their ends. `None` is no bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Range {
    pub low: Option<IBig>,
    pub high: Option<IBig>,
}

impl Range {
    pub fn new(low: impl Into<IBig>, high: impl Into<IBig>) -> Self {
        Self { low: Some(low.into()), high: Some(high.into()) }
    }

    pub fn is_natural(&self) -> bool {
        self.low.as_ref().is_some_and(|low| *low >= IBig::ZERO)
    }

    /// The greatest absolute value.
    pub fn magnitude(&self) -> Option<IBig> {
        Some(self.low.as_ref()?.abs().max(self.high.as_ref()?.abs()))
    }

    /// In order, unless there are more than `most`.
    pub(crate) fn values(&self, most: usize) -> Option<Vec<IBig>> {
        let (low, high) = self.low.as_ref().zip(self.high.as_ref())?;
        let more = usize::try_from(high - low).ok().filter(|&more| more < most)?;
        Some((0..=more).map(|step| low + step).collect())
    }

    fn natural_up_to(high: Option<IBig>) -> Self {
        Self { low: Some(IBig::ZERO), high }
    }

    pub(crate) fn hull(&self, other: &Self) -> Self {
        Self {
            low: both(&self.low, &other.low, Ord::min),
            high: both(&self.high, &other.high, Ord::max),
        }
    }

    pub(crate) fn meet(&self, other: &Self) -> Self {
        Self {
            low: either(&self.low, &other.low, Ord::max),
            high: either(&self.high, &other.high, Ord::min),
        }
    }

    pub(crate) fn plus(&self, factor: &IBig, other: &Self) -> Self {
        let (low, high) = if *factor < IBig::ZERO {
            (&other.high, &other.low)
        } else {
            (&other.low, &other.high)
        };
        let add = |a, b| a + b * factor;
        Self { low: both(&self.low, low, add), high: both(&self.high, high, add) }
    }

    /// `ranges` are those of the parts.
    pub(super) fn of(kind: &Kind, parts: &[Expr], ranges: &[&Self]) -> Self {
        match kind {
            Kind::Var(var) if var.is_natural() => Self::natural_up_to(None),
            Kind::Sum(factors, constant) => {
                let start = Self::new(constant.clone(), constant.clone());
                factors
                    .iter()
                    .zip(ranges)
                    .fold(start, |sum, (factor, range)| sum.plus(factor, range))
            }
            Kind::If => ranges[1].hull(ranges[2]),
            Kind::Op(op) => Self::of_op(*op, parts, ranges[0], ranges[ranges.len() - 1]),
            _ => Self::default(),
        }
    }

    fn of_op(op: Op, parts: &[Expr], a: &Self, b: &Self) -> Self {
        let around = |magnitude: Option<IBig>, is_natural: bool| Self {
            low: if is_natural { Some(IBig::ZERO) } else { magnitude.as_ref().map(|size| -size) },
            high: magnitude,
        };
        let are_natural = a.is_natural() && b.is_natural();
        let rising = |end: &Option<IBig>| op.apply(&[end.clone()?]);
        match op {
            Op::Multiply => around(
                both(&a.magnitude(), &b.magnitude(), |a, b| a * b),
                are_natural || parts[0] == parts[1],
            ),
            Op::Divide if let Some(divisor) = parts[1].constant() => {
                let divided = |end: &Option<IBig>| op.apply(&[end.clone()?, divisor.clone()]);
                Self { low: divided(&a.low), high: divided(&a.high) }
            }
            Op::Divide => a.hull(&Self::new(0, 0)),
            Op::Modulo => {
                Self::natural_up_to(b.high.as_ref().map(|high| (high - 1u8).max(IBig::ZERO)))
            }
            Op::Min => Self { low: a.hull(b).low, ..a.meet(b) },
            Op::Max => Self { high: a.hull(b).high, ..a.meet(b) },
            Op::And if a.is_natural() || b.is_natural() => {
                let high = |side: &Self| side.high.clone().filter(|_| side.is_natural());
                Self::natural_up_to(either(&high(a), &high(b), Ord::min))
            }
            Op::And | Op::Or | Op::Xor => {
                let length = Op::BitLength.apply(&[a.hull(b).magnitude().unwrap_or_default()]);
                let power =
                    a.hull(b).magnitude().and(length).and_then(|n| Op::PowerOfTwo.apply(&[n]));
                around(power.map(|power| power - u8::from(are_natural)), are_natural)
            }
            Op::Abs => Self::natural_up_to(a.magnitude()),
            Op::Popcount => {
                Self::natural_up_to(a.high.clone().and_then(|n| Op::BitLength.apply(&[n])))
            }
            Op::Isqrt | Op::BitLength | Op::PowerOfTwo => {
                Self { low: rising(&a.low).or(Some(IBig::ZERO)), high: rising(&a.high) }
            }
        }
    }
}

fn both(a: &Option<IBig>, b: &Option<IBig>, join: impl Fn(IBig, IBig) -> IBig) -> Option<IBig> {
    Some(join(a.clone()?, b.clone()?))
}

fn either(a: &Option<IBig>, b: &Option<IBig>, join: impl Fn(IBig, IBig) -> IBig) -> Option<IBig> {
    a.iter().chain(b).cloned().reduce(join)
}

impl Expr {
    /// Bounds on a term, where some of its variables are known to lie within `known`.
    pub fn range_given(&self, known: &[(Var, Range)]) -> Range {
        fn range(expr: &Expr, done: &mut HashMap<Expr, Range>) -> Range {
            if let Some(range) = done.get(expr) {
                return range.clone();
            }
            let ranges: Vec<Range> = expr.parts().iter().map(|part| range(part, done)).collect();
            let own = Range::of(expr.kind(), expr.parts(), &Vec::from_iter(&ranges));
            done.insert(expr.clone(), own.clone());
            own
        }
        let known = known.iter().filter(|(var, _)| self.free().contains(var));
        range(self, &mut known.map(|(var, range)| ((*var).into(), range.clone())).collect())
    }
}
