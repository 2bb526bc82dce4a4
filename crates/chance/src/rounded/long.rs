use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use gunbai_game::Ratio;

use super::Rounded;
use crate::linear::Arithmetic;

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
