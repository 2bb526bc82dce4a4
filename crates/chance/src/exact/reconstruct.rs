//! From digits in several bases to the fraction that they spell, in less than quadratic time.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use gunbai_game::{Budget, Limit};

use crate::linear::Modulus;

/// Numbers this short are reduced in machine words.
const SHORT_BITS: usize = 126;
/// Bits kept beyond the need when a number is cut short, so that the error stays below the result.
const GUARD_BITS: usize = 8;

/// Distinct primes to one power, prepared for the Chinese remainder theorem.
pub struct Moduli {
    powers: Vec<PrimePower>,
    product: UBig,
}

struct PrimePower {
    /// The prime to the powers 1, 2, 4 and so on.
    squares: Vec<UBig>,
    power: UBig,
    /// The product of the earlier primes' powers, and its reciprocal modulo this one.
    earlier: UBig,
    reciprocal: UBig,
}

impl Moduli {
    pub fn new(primes: impl Iterator<Item = u64>, digits: usize) -> Self {
        let mut product = UBig::ONE;
        let prepare = |prime: u64| {
            let mut squares = vec![UBig::from(prime)];
            (0..digits.ilog2()).for_each(|_| squares.push(squares[squares.len() - 1].sqr()));
            let (power, earlier) = (UBig::from(prime).pow(digits), product.clone());
            let first =
                Modulus::new(prime).quotient(1, &earlier % prime).expect("the primes differ");
            // Newton's step doubles the digits that are right.
            let reciprocal =
                squares[1..].iter().chain([&power]).fold(UBig::from(first), |x, modulus| {
                    (modulus + 2u8 - &earlier % modulus * &x % modulus) * x % modulus
                });
            product *= &power;
            PrimePower { squares, power, earlier, reciprocal }
        };
        Self { powers: primes.map(prepare).collect(), product }
    }

    pub fn product(&self) -> &UBig {
        &self.product
    }

    /// The number below the product that has each prime's digits, the lowest first.
    pub fn combine<'a>(&self, digits: impl Iterator<Item = &'a [u64]>) -> UBig {
        self.powers.iter().zip(digits).fold(UBig::ZERO, |known, (prime, digits)| {
            let missing =
                from_digits(digits, &prime.squares) + &prime.power - &known % &prime.power;
            known + missing * &prime.reciprocal % &prime.power * &prime.earlier
        })
    }
}

fn from_digits(digits: &[u64], squares: &[UBig]) -> UBig {
    if let [digit] = digits {
        return UBig::from(*digit);
    }
    let level = (digits.len() - 1).ilog2() as usize;
    let (low, high) = digits.split_at(1 << level);
    from_digits(low, squares) + from_digits(high, squares) * &squares[level]
}

/// A numerator and a denominator whose quotient is `residue`. If some pair below an eighth of the
/// modulus's square root has that quotient, it is that pair.
pub fn fraction(residue: UBig, modulus: &UBig, budget: &Budget) -> Result<(IBig, UBig), Limit> {
    let mut pair = [modulus.clone().into(), residue.into()];
    let [_, [_, denominator]] = reduce(&mut pair, modulus.bit_len() / 2, budget)?;
    let [_, numerator] = pair;
    Ok((numerator * denominator.sign(), denominator.unsigned_abs()))
}

type Matrix = [[IBig; 2]; 2];

/// Takes Euclid's steps on a descending pair until its second has at most `bits` bits. The result
/// maps the old pair to the new. The steps that remove g bits depend on the top 2g bits alone.
fn reduce(pair: &mut [IBig; 2], bits: usize, budget: &Budget) -> Result<Matrix, Limit> {
    if pair[0].bit_len() <= SHORT_BITS {
        return Ok(reduce_short(pair, bits));
    }
    let mut whole = [[IBig::ONE, IBig::ZERO], [IBig::ZERO, IBig::ONE]];
    while pair[1].bit_len() > bits {
        budget.check()?;
        let length = pair[0].bit_len();
        let removed = (length - bits).min((length / 4).max((SHORT_BITS - GUARD_BITS) / 2));
        if pair[1].bit_len() + removed > length {
            let shift = length.saturating_sub(2 * removed + GUARD_BITS);
            let mut tops = [&pair[0] >> shift, &pair[1] >> shift];
            let steps = reduce(&mut tops, length - shift - removed, budget)?;
            let apply = |row: usize, a: &IBig, b: &IBig| &steps[row][0] * a + &steps[row][1] * b;
            *pair = [0, 1].map(|row| apply(row, &pair[0], &pair[1]));
            whole = [0, 1].map(|row| [0, 1].map(|at| apply(row, &whole[0][at], &whole[1][at])));
            // The last step may have been one too many or too few for the whole numbers.
            for (number, row) in pair.iter_mut().zip(&mut whole) {
                let sign: Sign = number.sign();
                row.iter_mut().chain([number]).for_each(|entry| *entry *= sign);
            }
            if pair[0] < pair[1] {
                pair.swap(0, 1);
                whole.swap(0, 1);
            }
        }
        if pair[1].bit_len() > bits {
            let quotient = &pair[0] / &pair[1];
            pair[0] -= &quotient * &pair[1];
            whole[0] = [0, 1].map(|at| &whole[0][at] - &quotient * &whole[1][at]);
            pair.swap(0, 1);
            whole.swap(0, 1);
        }
    }
    Ok(whole)
}

fn reduce_short(pair: &mut [IBig; 2], bits: usize) -> Matrix {
    let [mut a, mut b] = pair.each_ref().map(|number| i128::try_from(number).expect("it is short"));
    let mut steps = [[1i128, 0], [0, 1]];
    while b >> bits != 0 {
        let quotient = (a.cast_unsigned() / b.cast_unsigned()).cast_signed();
        (a, b) = (b, a - quotient * b);
        steps = [steps[1], [0, 1].map(|at| steps[0][at] - quotient * steps[1][at])];
    }
    *pair = [a.into(), b.into()];
    steps.map(|row| row.map(IBig::from))
}

#[cfg(test)]
mod tests {
    use dashu_int::fast_div::ConstDivisor;
    use gunbai_game::Ratio;
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn digits_give_back_every_fraction_that_is_short_enough() {
        let mut random = SmallRng::seed_from_u64(1);
        let primes = [(1u64 << 61) - 1, (1 << 62) - 57, (1 << 62) - 87];
        for round in 0..400 {
            let (primes, digits) = (&primes[..1 + round % 3], 1 + round / 3 % 40);
            let moduli = Moduli::new(primes.iter().copied(), digits);
            let room = moduli.product().bit_len() / 2 - 4;
            let mut number = || {
                let bits = if random.random() { room } else { random.random_range(0..=room) };
                let bytes: Vec<u8> = (0..=room / 8).map(|_| random.random()).collect();
                UBig::from_le_bytes(&bytes).split_bits(bits).0
            };
            let numerator = IBig::from(number()) * if round % 2 == 0 { 1 } else { -1 };
            let expected = Ratio::from_parts(numerator, number() | UBig::ONE);
            let ring = ConstDivisor::new(moduli.product().clone());
            let residue = (ring.reduce(expected.numerator().clone())
                / ring.reduce(expected.denominator().clone()))
            .residue();
            let spell = |&prime: &u64| {
                (0..digits).map(|at| &residue / UBig::from(prime).pow(at) % prime).collect()
            };
            let spelt: Vec<Vec<u64>> = primes.iter().map(spell).collect();

            assert_eq!(moduli.combine(spelt.iter().map(Vec::as_slice)), residue);
            let found = fraction(residue, moduli.product(), &Budget::default()).unwrap();
            assert_eq!(found, expected.into_parts(), "round {round}");
        }
    }
}
