//! Floating-point numbers of one double, or of two, with a bound on what each operation loses.

use std::ops::{Add, Div, Mul, Neg};

use gunbai_game::Ratio;
use gunbai_game::amount::Amount;

pub trait Real:
    Copy
    + PartialOrd
    + From<f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// Short of underflow and overflow, a product or a quotient is off by at most half this share of its size,
    /// and a sum by half this share of the sizes of its terms together.
    const EPSILON: f64;

    /// They add up to it, and the second is negligible beside the first.
    fn parts(self) -> [f64; 2];

    fn size(self) -> f64 {
        self.parts()[0].abs()
    }

    /// It is rounded at most twice. `None` if it is far too large or too small for the bounds to hold.
    #[inline(always)]
    fn of(amount: &Amount) -> Option<Self> {
        match amount {
            Amount::Short(short) => Some(match short.parts() {
                (numerator, 1) => Self::from(numerator as f64),
                (numerator, denominator) => {
                    Self::from(numerator as f64) / Self::from(denominator as f64)
                }
            }),
            Amount::Long(ratio) => Self::of_long(ratio),
        }
    }

    #[inline(never)]
    fn of_long(ratio: &Ratio) -> Option<Self> {
        let high =
            Some(ratio.to_f64().value()).filter(|high| (1e-100..1e100).contains(&high.abs()))?;
        let low = (ratio - Ratio::try_from(high).ok()?).to_f64().value();
        Some(Self::from(high) + Self::from(low))
    }
}

impl Real for f64 {
    const EPSILON: f64 = f64::EPSILON;

    #[inline(always)]
    fn parts(self) -> [f64; 2] {
        [self, 0.0]
    }
}

/// Dekker's sum of two doubles. It needs no fused multiply-add, which WebAssembly lacks.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct DoubleDouble(f64, f64);

impl Real for DoubleDouble {
    /// The worst operation is the quotient, which loses less than 2^-101.
    const EPSILON: f64 = 1.0 / (1u128 << 99) as f64;

    #[inline(always)]
    fn parts(self) -> [f64; 2] {
        [self.0, self.1]
    }
}

impl DoubleDouble {
    /// Knuth's exact sum.
    #[inline(always)]
    fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self(high, (a - (high - from_b)) + (b - from_b))
    }

    /// Dekker's exact product, of halves whose own products need no rounding.
    #[inline(always)]
    fn product(a: f64, b: f64) -> Self {
        let halves = |whole: f64| {
            let scaled = whole * f64::from((1 << 27) + 1);
            let high = scaled - (scaled - whole);
            (high, whole - high)
        };
        let ((a_high, a_low), (b_high, b_low), high) = (halves(a), halves(b), a * b);
        Self(high, (a_high * b_high - high) + a_high * b_low + a_low * b_high + a_low * b_low)
    }
}

impl From<f64> for DoubleDouble {
    #[inline(always)]
    fn from(double: f64) -> Self {
        Self(double, 0.0)
    }
}

impl Neg for DoubleDouble {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Add for DoubleDouble {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let Self(high, low) = Self::sum(self.0, other.0);
        Self::sum(high, low + (self.1 + other.1))
    }
}

impl Mul for DoubleDouble {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let Self(high, low) = Self::product(self.0, other.0);
        Self::sum(high, low + (self.0 * other.1 + self.1 * other.0))
    }
}

impl Div for DoubleDouble {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        let high = self.0 / other.0;
        let Self(taken, error) = Self::product(high, other.0);
        let remainder = (self.0 - taken - error) + (self.1 - high * other.1);
        Self::sum(high, remainder / other.0)
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::Abs;
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn exactly(number: DoubleDouble) -> Ratio {
        Ratio::try_from(number.0).unwrap() + Ratio::try_from(number.1).unwrap()
    }

    #[test]
    fn each_operation_keeps_its_bound() {
        let (mut random, half) =
            (SmallRng::seed_from_u64(1), exactly((DoubleDouble::EPSILON / 2.0).into()));
        let mut number = || {
            let high = random.random_range(-2.0..2.0) * 2f64.powi(random.random_range(-3..3));
            DoubleDouble::sum(high, high * random.random_range(-1.0..1.0) * f64::EPSILON)
        };
        for _ in 0..2000 {
            let (a, b) = (number(), number());
            let (x, y) = (exactly(a), exactly(b));
            let terms = x.clone().abs() + y.clone().abs();
            assert!((exactly(a + b) - (&x + &y)).abs() <= &half * terms, "{a:?} + {b:?}");
            for (found, exact) in [(a * b, &x * &y), (a / b, &x / &y)] {
                assert!((exactly(found) - &exact).abs() <= &half * exact.abs(), "{a:?} and {b:?}");
            }
        }
    }
}
