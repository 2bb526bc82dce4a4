//! Fractions for adding up millions of chances. Reducing is what makes fractions slow, and the
//! denominators of dice and decimals are made of small primes, so those are kept as exponents.

use dashu_int::UBig;
use dashu_int::ops::{Gcd, UnsignedAbs};
use dashu_ratio::Relaxed;
use gunbai_game::Ratio;

const PRIMES: [u64; 6] = [2, 3, 5, 7, 11, 13];

/// The primes to some powers, times the rest. Only one that is a factor of others has negative powers.
#[derive(Clone, PartialEq, Eq)]
pub struct Denominator {
    exponents: [i64; PRIMES.len()],
    rest: UBig,
}

impl Denominator {
    pub const ONE: Self = Self { exponents: [0; _], rest: UBig::ONE };

    pub fn times(&self, other: &Self) -> Self {
        let exponents = std::array::from_fn(|at| self.exponents[at] + other.exponents[at]);
        Self { exponents, rest: &self.rest * &other.rest }
    }

    /// Times the small primes of `base` to a power.
    pub fn times_power(&self, base: &Self, power: i64) -> Self {
        let exponents = std::array::from_fn(|at| self.exponents[at] + base.exponents[at] * power);
        Self { exponents, rest: self.rest.clone() }
    }

    /// Each small prime to the median of its powers.
    pub fn typical<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let median = |at: usize| {
            let mut powers: Vec<i64> = all.clone().map(|each| each.exponents[at]).collect();
            powers.sort_unstable();
            powers.get(powers.len() / 2).copied().unwrap_or(0)
        };
        Self { exponents: std::array::from_fn(median), rest: UBig::ONE }
    }

    /// The least common multiple.
    pub fn joined(&self, other: &Self) -> Self {
        let exponents = std::array::from_fn(|at| self.exponents[at].max(other.exponents[at]));
        let rest = match self.rest == other.rest {
            true => self.rest.clone(),
            false => &other.rest / (&self.rest).gcd(&other.rest) * &self.rest,
        };
        Self { exponents, rest }
    }

    /// Turns a numerator over `divisor` into one over this.
    pub fn rescaled(&self, mut number: UBig, divisor: &Self) -> UBig {
        let missing = |at: usize| (self.exponents[at] - divisor.exponents[at]) as u32;
        let mut word = 1u64;
        for (at, prime) in PRIMES.into_iter().enumerate().skip(1).filter(|&(at, _)| missing(at) > 0)
        {
            match prime.checked_pow(missing(at)).and_then(|power| power.checked_mul(word)) {
                Some(product) => word = product,
                None => number *= UBig::from(prime).pow(missing(at) as usize),
            }
        }
        if word > 1 {
            number *= word;
        }
        if self.rest != divisor.rest {
            number *= &self.rest / &divisor.rest;
        }
        number << missing(0) as usize
    }

    pub fn value(&self) -> UBig {
        self.rescaled(UBig::ONE, &Self::ONE)
    }
}

/// Not negative, and not reduced.
#[derive(Clone)]
pub struct Mass {
    pub numerator: UBig,
    pub denominator: Denominator,
}

impl Mass {
    pub const ZERO: Self = Self { numerator: UBig::ZERO, denominator: Denominator::ONE };

    pub fn new(ratio: &Ratio) -> Self {
        let mut rest = ratio.denominator().clone();
        let exponents = PRIMES.map(|prime| rest.remove(&prime.into()).unwrap_or(0) as i64);
        let numerator = ratio.numerator().unsigned_abs();
        Self { numerator, denominator: Denominator { exponents, rest } }
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut denominator = self.denominator.times(&other.denominator);
        if denominator.rest.is_one() {
            return Self { numerator: &self.numerator * &other.numerator, denominator };
        }
        // The quotients that elimination leaves tend to cancel along a path.
        let [first, second] = [(self, other), (other, self)]
            .map(|(top, bottom)| (&top.numerator).gcd(&bottom.denominator.rest));
        denominator.rest /= &first * &second;
        Self { numerator: (&self.numerator / first) * (&other.numerator / second), denominator }
    }

    pub fn add(&mut self, mut other: Self) {
        if self.denominator != other.denominator {
            let common = self.denominator.joined(&other.denominator);
            self.numerator =
                common.rescaled(std::mem::take(&mut self.numerator), &self.denominator);
            other.numerator = common.rescaled(other.numerator, &other.denominator);
            self.denominator = common;
        }
        self.numerator += other.numerator;
    }

    pub fn fraction(&self) -> Relaxed {
        Relaxed::from_parts(self.numerator.clone().into(), self.denominator.value())
    }

    pub fn exceeds(&self, other: &Ratio) -> bool {
        self.denominator.value() * other.numerator()
            < (&self.numerator * other.denominator()).into()
    }
}
