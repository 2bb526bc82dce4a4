//! Arithmetic modulo a number below 2^63.

use std::cell::{Cell, OnceCell};

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use gunbai_game::Ratio;
use num_modular::{ModularUnaryOps, Normalized2by1Divisor};

use super::Arithmetic;

/// Games repeat a few denominators over and over, and a reciprocal takes some hundred cycles.
const REMEMBERED_BITS: u32 = 12;
/// A small game needs fewer reciprocals than this, and would spend longer on making their table.
const UNREMEMBERED: u32 = 64;

/// A prime below 2^63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Prime(u64);

/// A number that is not a prime below 2^63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a prime below 2^63")]
pub struct NotPrime(u64);

impl Prime {
    /// Checks `number`.
    pub fn new(number: u64) -> Result<Self, NotPrime> {
        let is_prime = number < 1 << 63 && machine_prime::is_prime(number);
        if is_prime { Ok(Self(number)) } else { Err(NotPrime(number)) }
    }

    /// The number itself.
    pub fn get(self) -> u64 {
        self.0
    }

    /// Each prime between 2^61 and 2^62 is equally likely. There are over 2^55.
    pub(crate) fn random() -> Self {
        loop {
            // About one in 21 is prime, and a call to the system costs more than testing one.
            let mut words = [[0; 8]; 32];
            gunbai_game::platform::fill_random(words.as_flattened_mut());
            let candidates = words.map(|word| u64::from_ne_bytes(word) >> 3 | 1 << 61 | 1);
            if let Some(prime) = candidates.into_iter().flat_map(Self::new).next() {
                return prime;
            }
        }
    }
}

pub struct Modulus {
    pub value: u64,
    /// Of the value shifted left until its top bit is set.
    divisor: Normalized2by1Divisor<u64>,
    shift: u32,
    /// Pairs of a number and its reciprocal.
    remembered: OnceCell<Vec<Cell<(u64, u64)>>>,
    unremembered: Cell<u32>,
}

impl Modulus {
    /// `value` is from 2 to 2^63 - 1.
    pub fn new(value: u64) -> Self {
        let shift = value.leading_zeros();
        let divisor = Normalized2by1Divisor::<u64>::new(value << shift);
        Self { value, divisor, shift, remembered: OnceCell::new(), unremembered: Cell::new(0) }
    }

    /// `number` is below the modulus times 2^64.
    #[inline]
    pub fn reduce(&self, number: u128) -> u64 {
        self.divisor.div_rem_2by1(number << (self.shift & 63)).1 >> self.shift
    }

    pub fn reduce_long(&self, number: &IBig) -> u64 {
        let size = number.unsigned_abs() % self.value;
        if *number < IBig::ZERO && size != 0 { self.value - size } else { size }
    }

    #[inline]
    pub fn times(&self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    pub fn power(&self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }

    pub fn quotient(&self, numerator: u64, denominator: u64) -> Option<u64> {
        Some(self.times(numerator, denominator.invm(&self.value)?))
    }
}

impl Arithmetic for Modulus {
    type Number = u64;
    /// Kept below the modulus times 2^64, which is below 2^127. A product is below half of that.
    type Sum = u128;

    fn zero(&self) -> u64 {
        0
    }

    fn one(&self) -> u64 {
        1
    }

    fn convert(&self, ratio: &Ratio) -> Option<u64> {
        let reciprocal = self.reciprocal(&(ratio.denominator() % self.value))?;
        Some(self.times(self.reduce_long(ratio.numerator()), reciprocal))
    }

    #[inline]
    fn multiply(&self, a: &u64, b: &u64) -> u64 {
        self.times(*a, *b)
    }

    #[inline]
    fn reciprocal(&self, &number: &u64) -> Option<u64> {
        if self.unremembered.get() < UNREMEMBERED {
            self.unremembered.update(|count| count + 1);
            return number.invm(&self.value);
        }
        let remembered =
            self.remembered.get_or_init(|| vec![Cell::new((1, 1)); 1 << REMEMBERED_BITS]);
        let hash = number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - REMEMBERED_BITS);
        let slot = &remembered[hash as usize];
        if slot.get().0 != number {
            slot.set((number, number.invm(&self.value)?));
        }
        Some(slot.get().1)
    }

    #[inline]
    fn empty_sum(&self) -> u128 {
        0
    }

    #[inline]
    fn add(&self, sum: &mut u128, term: &u64) {
        self.add_product(sum, term, &1);
    }

    #[inline]
    fn add_product(&self, sum: &mut u128, &a: &u64, &b: &u64) {
        let grown = *sum + u128::from(a) * u128::from(b);
        let high = (grown >> 64) as u64;
        *sum = u128::from(high.min(high.wrapping_sub(self.value))) << 64 | u128::from(grown as u64);
    }

    #[inline]
    fn total(&self, sum: u128) -> u64 {
        self.reduce(sum)
    }

    fn has_converged(&self, old: &u64, new: &u64) -> bool {
        old == new
    }
}
