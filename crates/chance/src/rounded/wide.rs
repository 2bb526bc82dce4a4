//! Floating point in two machine words, with an exponent that neither overflows nor underflows.

use std::cmp::Ordering;

use dashu_int::ops::BitTest;
use gunbai_game::Ratio;

use super::{NEGLIGIBLE_BITS, Rounded};
use crate::linear::Arithmetic;

/// The sum of two mantissas fits an `i128`.
const MANTISSA_BITS: u32 = 126;

/// `mantissa` times two to the `exponent`. The mantissa's size has `MANTISSA_BITS` bits, or is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Float {
    mantissa: i128,
    exponent: i64,
}

impl Float {
    /// Its exponent is below every other, so that it takes no special case in a sum.
    const ZERO: Self = Self { mantissa: 0, exponent: i64::MIN / 4 };

    #[inline]
    fn new(mantissa: i128, exponent: i64) -> Self {
        let size = mantissa.unsigned_abs();
        let spare = i64::from(size.leading_zeros()) - i64::from(128 - MANTISSA_BITS);
        let size = (if spare < 0 { size >> -spare } else { size << spare }).cast_signed();
        match mantissa.cmp(&0) {
            Ordering::Equal => Self::ZERO,
            Ordering::Less => Self { mantissa: -size, exponent: exponent - spare },
            Ordering::Greater => Self { mantissa: size, exponent: exponent - spare },
        }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let (large, small) =
            if self.exponent < other.exponent { (other, self) } else { (self, other) };
        let aligned = small.mantissa >> (large.exponent - small.exponent).min(127);
        Self::new(large.mantissa + aligned, large.exponent)
    }

    /// Cutting the partial products short loses under 3 of at least 2^125.
    #[inline]
    fn times(self, other: Self) -> Self {
        let halves = |size: u128| (size >> 64, size & u128::from(u64::MAX));
        let ((a, b), (c, d)) =
            (halves(self.mantissa.unsigned_abs() << 2), halves(other.mantissa.unsigned_abs() << 1));
        let size = (a * c + ((a * d) >> 64) + ((b * c) >> 64)).cast_signed();
        Self::new(
            if (self.mantissa ^ other.mantissa) < 0 { -size } else { size },
            self.exponent + other.exponent + 125,
        )
    }
}

impl PartialOrd for Float {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let key = |&Self { mantissa, exponent }: &Self| {
            let sign = mantissa.signum() as i64;
            (sign, sign * exponent, mantissa)
        };
        Some(key(self).cmp(&key(other)))
    }
}

pub struct Wide;

impl Wide {
    /// Leaves room for 32 units of the mantissa in each operation, which only truncates.
    pub const BITS: usize = 120;
}

impl Arithmetic for Wide {
    type Number = Float;
    type Sum = Float;

    fn zero(&self) -> Float {
        Float::ZERO
    }

    fn one(&self) -> Float {
        Float::new(1, 0)
    }

    fn convert(&self, ratio: &Ratio) -> Option<Float> {
        let (numerator, denominator) = (ratio.numerator(), ratio.denominator());
        let shift = 125 + denominator.bit_len() as isize - numerator.bit_len() as isize;
        let mantissa =
            (numerator << shift.max(0) as usize) / (denominator << (-shift).max(0) as usize);
        Some(Float::new(mantissa.try_into().ok()?, -shift as i64))
    }

    #[inline]
    fn multiply(&self, a: &Float, b: &Float) -> Float {
        a.times(*b)
    }

    /// One division gives 62 bits, and two of Newton's steps all the rest.
    fn reciprocal(&self, number: &Float) -> Option<Float> {
        let rough =
            Float::new((1i128 << 126).checked_div(number.mantissa >> 63)?, -189 - number.exponent);
        let refine = |x: Float| x.plus(x.times(self.one().plus(self.negated(&x.times(*number)))));
        Some(refine(refine(rough)))
    }

    fn empty_sum(&self) -> Float {
        Float::ZERO
    }

    #[inline]
    fn add(&self, sum: &mut Float, term: &Float) {
        *sum = sum.plus(*term);
    }

    #[inline]
    fn add_product(&self, sum: &mut Float, a: &Float, b: &Float) {
        *sum = sum.plus(a.times(*b));
    }

    fn total(&self, sum: Float) -> Float {
        sum
    }

    fn has_converged(&self, old: &Float, new: &Float) -> bool {
        self.size(&old.plus(self.negated(new))) <= self.error(&self.size(new), 1.0)
    }
}

impl Rounded for Wide {
    fn bits(&self) -> usize {
        Self::BITS
    }

    #[inline]
    fn plus(&self, a: &Float, b: &Float) -> Float {
        a.plus(*b)
    }

    fn negated(&self, number: &Float) -> Float {
        Float { mantissa: -number.mantissa, ..*number }
    }

    fn size(&self, number: &Float) -> Float {
        Float { mantissa: number.mantissa.abs(), ..*number }
    }

    fn error(&self, size: &Float, epsilons: f64) -> Float {
        let size = if size.mantissa == 0 { Float::new(1, -2048) } else { *size };
        let doublings = i64::from((epsilons as u128 + 1).ilog2()) + 1;
        Float { exponent: size.exponent + doublings + 1 - Self::BITS as i64, ..size }
    }

    fn negligible(&self) -> Option<Float> {
        Some(Float::new(1, -((Self::BITS + NEGLIGIBLE_BITS) as i64)))
    }

    fn is_finite(&self, _: &Float) -> bool {
        true
    }

    fn exactly(&self, number: &Float) -> Ratio {
        let exponent = if number.mantissa == 0 { 0 } else { number.exponent as isize };
        Ratio::from(number.mantissa) * Ratio::from(2).pow(exponent)
    }
}
