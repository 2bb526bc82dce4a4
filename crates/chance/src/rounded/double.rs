use gunbai_game::Ratio;

use super::Rounded;
use crate::linear::Arithmetic;

/// The machine's own.
pub struct Double;

impl Double {
    pub const BITS: usize = f64::MANTISSA_DIGITS as usize;
    /// Covers underflow. It is well above that, because numbers that underflow can be slow.
    const FLOOR: f64 = 1e-280;
}

impl Arithmetic for Double {
    type Number = f64;
    type Sum = f64;

    fn zero(&self) -> f64 {
        0.0
    }

    fn one(&self) -> f64 {
        1.0
    }

    fn convert(&self, ratio: &Ratio) -> Option<f64> {
        Some(ratio.to_f64().value()).filter(|near| near.is_normal())
    }

    fn multiply(&self, a: &f64, b: &f64) -> f64 {
        a * b
    }

    fn reciprocal(&self, number: &f64) -> Option<f64> {
        Some(number.recip()).filter(|reciprocal| reciprocal.is_finite())
    }

    fn empty_sum(&self) -> f64 {
        0.0
    }

    fn add(&self, sum: &mut f64, term: &f64) {
        *sum += term;
    }

    fn add_product(&self, sum: &mut f64, a: &f64, b: &f64) {
        *sum += a * b;
    }

    fn total(&self, sum: f64) -> f64 {
        sum
    }

    fn has_converged(&self, old: &f64, new: &f64) -> bool {
        (old - new).abs() <= self.error(&new.abs(), 2.0)
    }
}

impl Rounded for Double {
    fn bits(&self) -> usize {
        Self::BITS
    }

    fn plus(&self, a: &f64, b: &f64) -> f64 {
        a + b
    }

    fn negated(&self, number: &f64) -> f64 {
        -number
    }

    fn size(&self, number: &f64) -> f64 {
        number.abs()
    }

    fn error(&self, size: &f64, epsilons: f64) -> f64 {
        (size * f64::EPSILON + Self::FLOOR) * epsilons
    }

    fn negligible(&self) -> Option<f64> {
        None
    }

    fn is_finite(&self, number: &f64) -> bool {
        number.is_finite()
    }

    fn exactly(&self, number: &f64) -> Ratio {
        Ratio::try_from(*number).expect("it is finite")
    }
}
