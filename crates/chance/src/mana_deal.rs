//! Mana Deal in closed form. The mathematics is from the problem's editorial.

use dashu_int::UBig;
use gunbai_game::Ratio;
use gunbai_game::amount::gcd;
use machine_factor::factorize;

use crate::linear::{Modulus, Prime};

/// Alice's odds in Mana Deal, by the case that her MP falls under.
///
/// Alice has r MP and Bob has 1, and S = r + 1. The loser of each fair janken gives half of their
/// MP to the other. Whoever first holds r + 1/2 or more casts a spell, and so loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManaDeal {
    /// S is 2, and the odds are 1/2.
    Symmetric,
    /// S is a larger power of two, and the odds are S/(4S - 2).
    PowerOfTwo {
        /// S.
        total: u64,
    },
    /// S is odd, and the odds are 1/4 + 2^h/(8(4^h - 1)).
    ReachesMinusOne {
        /// The least for which 2^h is -1 modulo S.
        h: u64,
    },
    /// Otherwise the odds are 1/4.
    Quarter,
}

impl ManaDeal {
    /// The largest r.
    pub const MAX_MP: u64 = 1_000_000_000_000_000_000;
    /// The largest h whose fraction is built. Its denominator has about 600,000 digits.
    pub const MAX_H: u64 = 1_000_000;

    /// `None` unless `r` is from 1 to [`ManaDeal::MAX_MP`]. It takes about as long as factoring S.
    pub fn new(r: u64) -> Option<Self> {
        (1..=Self::MAX_MP).contains(&r).then(|| match r + 1 {
            2 => Self::Symmetric,
            total if total.is_power_of_two() => Self::PowerOfTwo { total },
            total if total % 2 == 0 => Self::Quarter,
            total => {
                exponent_of_minus_one(total).map_or(Self::Quarter, |h| Self::ReachesMinusOne { h })
            }
        })
    }

    /// `None` if h is above [`ManaDeal::MAX_H`].
    pub fn fraction(self) -> Option<Ratio> {
        let (numerator, denominator) = match self.short_fraction() {
            Ok((numerator, denominator)) => (UBig::from(numerator), UBig::from(denominator)),
            Err(h) if h > Self::MAX_H => return None,
            Err(h) => {
                let odd = (UBig::ONE << (2 * h as usize)) - 1u8;
                (&odd + (UBig::ONE << (h as usize - 1)), odd << 2)
            }
        };
        Some(Ratio::from_parts(numerator.into(), denominator))
    }

    /// `None` if the prime divides the reduced denominator.
    pub fn modulo(self, prime: Prime) -> Option<u64> {
        let (modulus, prime) = (Modulus::new(prime.get()), prime.get());
        let (numerator, denominator) = self.short_fraction().unwrap_or_else(|h| {
            let half = modulus.power(2 % prime, h - 1);
            let odd = (modulus.times(modulus.times(half, half), 4) + prime - 1) % prime;
            (odd + half, modulus.times(odd, 4))
        });
        modulus.quotient(numerator % prime, denominator % prime)
    }

    /// The reduced fraction, or else an h of at least 2. For that, the reduced fraction is
    /// (4^h - 1 + 2^(h - 1)) / (4(4^h - 1)).
    fn short_fraction(self) -> Result<(u64, u64), u64> {
        match self {
            Self::Symmetric => Ok((1, 2)),
            Self::PowerOfTwo { total } => Ok((total / 2, 2 * total - 1)),
            Self::ReachesMinusOne { h: 1 } => Ok((1, 3)),
            Self::ReachesMinusOne { h } => Err(h),
            Self::Quarter => Ok((1, 4)),
        }
    }
}

/// The least h for which 2^h is -1 modulo `odd`. There is one exactly if the order of 2 holds the
/// same positive number of twos modulo every prime factor, and it is half the order modulo `odd`.
fn exponent_of_minus_one(odd: u64) -> Option<u64> {
    let factors = prime_powers(odd);
    let twos = twos_in_order(factors[0].0);
    if twos == 0 || factors[1..].iter().any(|&(prime, _)| twos_in_order(prime) != twos) {
        return None;
    }
    let orders = factors.into_iter().map(|(prime, count)| order_of_two(prime, count));
    Some(orders.fold(1, |order, next| order / gcd(order, next) * next) / 2)
}

/// How often 2 divides the order of 2 modulo an odd prime. This needs no factoring.
fn twos_in_order(prime: u64) -> usize {
    let modulus = Modulus::new(prime);
    let first = modulus.power(2, (prime - 1) >> (prime - 1).trailing_zeros());
    std::iter::successors(Some(first), |&power| Some(modulus.times(power, power)))
        .take_while(|&power| power != 1)
        .count()
}

/// Modulo an odd prime to the power `count`.
fn order_of_two(prime: u64, count: u32) -> u64 {
    let modulus = Modulus::new(prime.pow(count));
    let mut order = prime.pow(count - 1) * (prime - 1);
    for (factor, _) in prime_powers(prime - 1).into_iter().chain([(prime, 0)]) {
        while order.is_multiple_of(factor) && modulus.power(2, order / factor) == 1 {
            order /= factor;
        }
    }
    order
}

/// Of a number above 1.
fn prime_powers(number: u64) -> Vec<(u64, u32)> {
    let found = factorize(number);
    (0..found.len).map(|at| (found.factors[at], found.powers[at].into())).collect()
}
