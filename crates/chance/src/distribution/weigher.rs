//! The numbers in which chance flows: exact fractions, or floating point that knows its error.

use dashu_int::ops::BitTest;
use dashu_ratio::Relaxed;
use gunbai_game::Ratio;

use super::mass::Mass;
use crate::rounded::Rounded;

/// Smaller chances count as this. The product of two is still a normal double, and a total that is possible
/// never gets the chance 0.
const FLOOR: f64 = 1e-140;
/// More than the floor can add, in any number of steps that can be taken.
const FLOOR_ERROR: f64 = 1e-120;

pub trait Weigher {
    type Mass: Clone;
    /// A share in the form in which it is compared soonest.
    type Threshold;

    fn mass(&self, chance: &Ratio) -> Self::Mass;
    fn times(&self, a: &Self::Mass, b: &Self::Mass) -> Self::Mass;
    fn add(&self, sum: &mut Self::Mass, term: Self::Mass);
    fn threshold(&self, share: Ratio) -> Self::Threshold;
    /// Whether the true mass surely does.
    fn exceeds(&self, mass: &Self::Mass, threshold: &Self::Threshold) -> bool;
    /// It is not reduced.
    fn fraction(&self, mass: &Self::Mass) -> Relaxed;
    /// How far that can be from the true mass, which is at most 1.
    fn error(&self, mass: &Self::Mass) -> f64;
    /// About how long it takes to make a ratio of it, in visits of an edge.
    fn work(&self, mass: &Self::Mass) -> usize;
}

pub struct Exact;

impl Weigher for Exact {
    type Mass = Mass;
    type Threshold = Ratio;

    fn mass(&self, chance: &Ratio) -> Mass {
        if chance.is_zero() { Mass::ZERO } else { Mass::new(chance) }
    }

    fn times(&self, a: &Mass, b: &Mass) -> Mass {
        a.times(b)
    }

    fn add(&self, sum: &mut Mass, term: Mass) {
        sum.add(term);
    }

    fn threshold(&self, share: Ratio) -> Ratio {
        share
    }

    fn exceeds(&self, mass: &Mass, threshold: &Ratio) -> bool {
        mass.exceeds(threshold)
    }

    fn fraction(&self, mass: &Mass) -> Relaxed {
        mass.fraction()
    }

    fn error(&self, _: &Mass) -> f64 {
        0.0
    }

    fn work(&self, mass: &Mass) -> usize {
        16 * mass.numerator.bit_len().div_ceil(64)
    }
}

/// No term is negative, so nothing cancels. A mass is then off by at most half an epsilon of itself for each
/// rounding on the longest way to it, and it comes with that count.
pub struct Floating<A: Rounded> {
    arithmetic: A,
    floor: A::Number,
}

impl<A: Rounded> Floating<A> {
    pub fn new(arithmetic: A) -> Self {
        let floor = Ratio::try_from(FLOOR).ok().and_then(|floor| arithmetic.convert(&floor));
        Self { floor: floor.expect("it is a normal double"), arithmetic }
    }

    #[inline(always)]
    fn floored(&self, number: A::Number) -> A::Number {
        if number < self.floor { self.floor.clone() } else { number }
    }
}

impl<A: Rounded> Weigher for Floating<A> {
    type Mass = (A::Number, u64);
    type Threshold = A::Number;

    fn mass(&self, chance: &Ratio) -> Self::Mass {
        match chance.is_zero() {
            true => (self.arithmetic.zero(), 0),
            false => (
                self.arithmetic
                    .convert(chance)
                    .map_or(self.floor.clone(), |near| self.floored(near)),
                1,
            ),
        }
    }

    #[inline(always)]
    fn times(&self, a: &Self::Mass, b: &Self::Mass) -> Self::Mass {
        (self.floored(self.arithmetic.multiply(&a.0, &b.0)), a.1 + b.1 + 1)
    }

    #[inline(always)]
    fn add(&self, sum: &mut Self::Mass, term: Self::Mass) {
        *sum = (self.arithmetic.plus(&sum.0, &term.0), sum.1.max(term.1) + 1);
    }

    fn threshold(&self, share: Ratio) -> A::Number {
        self.mass(&share).0
    }

    fn exceeds(&self, (number, roundings): &Self::Mass, threshold: &A::Number) -> bool {
        let margin = self.arithmetic.error(number, *roundings as f64 + 2.0);
        *number > self.arithmetic.plus(threshold, &margin)
    }

    fn fraction(&self, mass: &Self::Mass) -> Relaxed {
        self.arithmetic.exactly(&mass.0).relax()
    }

    fn error(&self, mass: &Self::Mass) -> f64 {
        1.01 * mass.1 as f64 * 0.5f64.powi(self.arithmetic.bits() as i32) + FLOOR_ERROR
    }

    fn work(&self, _: &Self::Mass) -> usize {
        16
    }
}
