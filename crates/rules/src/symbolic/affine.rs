//! Values that change by a constant along a line of positions, and along a loop.

use crate::analysis::fold;
use crate::ir::{Comparison, Op};
use crate::stretch::{Integers, last_steady, steady_for};

// With these bounds, no sum or product of two parts passes 2^62.
const LARGEST_VALUE: u64 = 1 << 40;
const LARGEST_SLOPE: u64 = 1 << 18;
pub const LONGEST_PERIOD: i64 = 64;
/// A horizon that nothing has cut.
pub const ENDLESS: i64 = i64::MAX;

/// `value + along * t + looping * k`, at the `t`-th position and a loop's `k`-th iteration.
#[derive(Clone, Copy, Default)]
pub struct Affine {
    pub value: i64,
    pub along: i64,
    pub looping: i64,
}

pub enum Stop {
    Unknown,
    /// A division would be affine with this many times the period.
    Period(i64),
    Return(Affine),
    Break,
    Continue,
    /// The position ends the game.
    End,
}

impl Affine {
    pub fn fixed(value: i64) -> Result<Self, Stop> {
        Self { value, along: 0, looping: 0 }.bounded()
    }

    pub fn bounded(self) -> Result<Self, Stop> {
        let slope = self.along.unsigned_abs().max(self.looping.unsigned_abs());
        (self.value.unsigned_abs() <= LARGEST_VALUE && slope <= LARGEST_SLOPE)
            .then_some(self)
            .ok_or(Stop::Unknown)
    }

    pub fn is_fixed(self) -> bool {
        self.along == 0 && self.looping == 0
    }

    /// `self + times * other`.
    pub fn plus(self, times: i64, other: Self) -> Result<Self, Stop> {
        let term = |own: i64, other: i64| own.saturating_add(times.saturating_mul(other));
        Self {
            value: term(self.value, other.value),
            along: term(self.along, other.along),
            looping: term(self.looping, other.looping),
        }
        .bounded()
    }
}

/// How far the comparisons that have been made keep their results.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// For how many further positions all that was seen so far holds.
    pub more: i64,
    /// In a loop: how many iterations of the stretch follow this one, if anything has bounded that.
    pub stretch: Option<Affine>,
}

impl Horizon {
    /// An operation of one operand gets its negative as the second.
    pub fn operate(&mut self, op: Op, a: Affine, b: Affine) -> Result<Affine, Stop> {
        match op {
            Op::Add => a.plus(1, b),
            Op::Subtract => a.plus(-1, b),
            Op::Multiply if b.is_fixed() => Affine::default().plus(b.value, a),
            Op::Multiply if a.is_fixed() => Affine::default().plus(a.value, b),
            Op::Compare(comparison) => Affine::fixed(self.holds(comparison, a, b)?.into()),
            Op::Min => Ok(if self.holds(Comparison::LessOrEqual, a, b)? { a } else { b }),
            Op::Max | Op::Abs => {
                Ok(if self.holds(Comparison::GreaterOrEqual, a, b)? { a } else { b })
            }
            Op::FloorDivide if b.is_fixed() => self.quotient(a, b.value),
            Op::Modulo if b.is_fixed() => a.plus(-b.value, self.quotient(a, b.value)?),
            Op::And if b.is_fixed() && b.value > 0 && b.value & (b.value + 1) == 0 => {
                self.operate(Op::Modulo, a, Affine::fixed(b.value + 1)?)
            }
            Op::ShiftRight if b.is_fixed() && (0..40).contains(&b.value) => {
                self.quotient(a, 1 << b.value)
            }
            _ if a.is_fixed() && b.is_fixed() => {
                Affine::fixed(fold(op, a.value, b.value).ok_or(Stop::Unknown)?)
            }
            _ => Err(Stop::Unknown),
        }
    }

    fn quotient(&mut self, a: Affine, divisor: i64) -> Result<Affine, Stop> {
        if divisor <= 0 || a.looping != 0 {
            return Err(Stop::Unknown);
        }
        let value = a.value.div_euclid(divisor);
        match (1..=LONGEST_PERIOD).find(|times| times * a.along % divisor == 0) {
            Some(1) => Ok(Affine { value, along: a.along / divisor, looping: 0 }),
            Some(times) => Err(Stop::Period(times)),
            None => {
                // A large divisor leaves the quotient the same for a long while.
                self.holds(Comparison::GreaterOrEqual, a, Affine::fixed(value * divisor)?)?;
                self.holds(Comparison::Less, a, Affine::fixed((value + 1) * divisor)?)?;
                Affine::fixed(value)
            }
        }
    }

    /// The result now. The promise ends where it would change, and so does a loop's stretch.
    pub fn holds(&mut self, comparison: Comparison, a: Affine, b: Affine) -> Result<bool, Stop> {
        if a.looping != b.looping {
            self.cut_stretch(comparison, a.plus(-1, b)?)?;
        }
        self.more = steady_for(comparison, (a.value, a.along), (b.value, b.along), self.more);
        Ok(comparison.holds(a.value, b.value))
    }

    fn cut_stretch(&mut self, comparison: Comparison, gap: Affine) -> Result<(), Stop> {
        let (slope, gap) = (gap.looping.into(), Affine { looping: 0, ..gap });
        if let Some(last) = last_steady(self, comparison, gap, slope)? {
            let shorter = self.stretch.map_or(Ok(last), |more| self.operate(Op::Min, more, last));
            self.stretch = Some(shorter?);
        }
        Ok(())
    }
}

/// The constants and factors that it is given are slopes of an [`Affine`], and so are small.
impl Integers for Horizon {
    type Value = Affine;
    type Failure = Stop;

    fn constant(value: i128) -> Result<Affine, Stop> {
        Affine::fixed(value as i64)
    }

    fn plus(a: Affine, times: i128, b: Affine) -> Result<Affine, Stop> {
        a.plus(times as i64, b)
    }

    fn divide(&mut self, a: Affine, divisor: i128) -> Result<Affine, Stop> {
        self.quotient(a, divisor as i64)
    }

    fn compare_with_zero(&mut self, comparison: Comparison, a: Affine) -> Result<bool, Stop> {
        self.holds(comparison, a, Affine::default())
    }
}
