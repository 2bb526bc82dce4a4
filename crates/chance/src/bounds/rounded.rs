//! Floating point with a known error: the machine's, and longer.

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use gunbai_game::Ratio;

use crate::linear::Arithmetic;

/// Each operation is off by at most half an *epsilon*, relative to its result.
pub trait Rounded: Arithmetic<Number: PartialOrd> {
    fn bits(&self) -> usize;
    fn plus(&self, a: &Self::Number, b: &Self::Number) -> Self::Number;
    fn negated(&self, number: &Self::Number) -> Self::Number;
    fn size(&self, number: &Self::Number) -> Self::Number;
    /// At least `epsilons` times epsilon times `size`, and above zero and any underflow.
    fn error(&self, size: &Self::Number, epsilons: f64) -> Self::Number;
    fn is_finite(&self, number: &Self::Number) -> bool;
    fn exactly(&self, number: &Self::Number) -> Ratio;
}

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

    fn is_finite(&self, number: &f64) -> bool {
        number.is_finite()
    }

    fn exactly(&self, number: &f64) -> Ratio {
        Ratio::try_from(*number).expect("it is finite")
    }
}

type Float = FBig<HalfEven, 2>;

/// With this many bits, and an exponent that neither overflows nor underflows.
pub struct Long(pub usize);

impl Arithmetic for Long {
    type Number = Float;
    type Sum = Float;

    fn zero(&self) -> Float {
        Float::ZERO.with_precision(self.0).value()
    }

    fn one(&self) -> Float {
        Float::ONE.with_precision(self.0).value()
    }

    fn convert(&self, ratio: &Ratio) -> Option<Float> {
        Some(ratio.to_float(self.0).value())
    }

    fn multiply(&self, a: &Float, b: &Float) -> Float {
        a * b
    }

    fn reciprocal(&self, number: &Float) -> Option<Float> {
        (*number != Float::ZERO).then(|| self.one() / number)
    }

    fn empty_sum(&self) -> Float {
        self.zero()
    }

    fn add(&self, sum: &mut Float, term: &Float) {
        *sum += term;
    }

    fn add_product(&self, sum: &mut Float, a: &Float, b: &Float) {
        *sum += a * b;
    }

    fn total(&self, sum: Float) -> Float {
        sum
    }

    fn has_converged(&self, old: &Float, new: &Float) -> bool {
        self.size(&(old - new)) <= self.error(&self.size(new), 2.0)
    }
}

impl Rounded for Long {
    fn bits(&self) -> usize {
        self.0
    }

    fn plus(&self, a: &Float, b: &Float) -> Float {
        a + b
    }

    fn negated(&self, number: &Float) -> Float {
        -number
    }

    fn size(&self, number: &Float) -> Float {
        number.clone() * number.sign()
    }

    fn error(&self, size: &Float, epsilons: f64) -> Float {
        let bits = self.0 as isize;
        let size = if *size == Float::ZERO { self.one() >> (8 * bits) } else { size.clone() };
        size << (epsilons.log2() as isize + 3 - bits)
    }

    fn is_finite(&self, _: &Float) -> bool {
        true
    }

    fn exactly(&self, number: &Float) -> Ratio {
        Ratio::try_from(number.clone()).expect("it is finite")
    }
}
