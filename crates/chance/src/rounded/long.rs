use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use gunbai_game::{Budget, Ratio};

use super::{NEGLIGIBLE_BITS, Rounded};
use crate::linear::Arithmetic;

/// The library's conversion from a fraction can be off by over half a unit.
const GUARD_BITS: usize = 4;

type Float = FBig<HalfEven, 2>;

/// With this many bits, and an exponent that neither overflows nor underflows.
///
/// One product can take milliseconds, so at a limit products become 0 and every loop soon ends.
/// Whoever uses a result must check the budget first.
pub struct Long {
    bits: usize,
    budget: Budget,
}

impl Long {
    pub fn new(bits: usize, budget: Budget) -> Self {
        Self { bits, budget }
    }
}

impl Arithmetic for Long {
    type Number = Float;
    type Sum = Float;

    fn zero(&self) -> Float {
        Float::ZERO.with_precision(self.bits + GUARD_BITS).value()
    }

    fn one(&self) -> Float {
        Float::ONE.with_precision(self.bits + GUARD_BITS).value()
    }

    fn convert(&self, ratio: &Ratio) -> Option<Float> {
        Some(ratio.to_float(self.bits + GUARD_BITS).value())
    }

    fn multiply(&self, a: &Float, b: &Float) -> Float {
        if self.budget.check().is_ok() { a * b } else { self.zero() }
    }

    fn reciprocal(&self, number: &Float) -> Option<Float> {
        (*number != Float::ZERO && self.budget.check().is_ok()).then(|| self.one() / number)
    }

    fn empty_sum(&self) -> Float {
        self.zero()
    }

    fn add(&self, sum: &mut Float, term: &Float) {
        *sum += term;
    }

    fn add_product(&self, sum: &mut Float, a: &Float, b: &Float) {
        *sum += self.multiply(a, b);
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
        self.bits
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
        let bits = self.bits as isize;
        let size = if *size == Float::ZERO { self.one() >> (8 * bits) } else { size.clone() };
        size << (epsilons.log2() as isize + 3 - bits)
    }

    fn negligible(&self) -> Option<Float> {
        Some(self.one() >> (self.bits + NEGLIGIBLE_BITS) as isize)
    }

    fn is_finite(&self, _: &Float) -> bool {
        true
    }

    fn exactly(&self, number: &Float) -> Ratio {
        Ratio::try_from(number.clone()).expect("it is finite")
    }
}
