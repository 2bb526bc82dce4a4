//! A kernel's values, as the runtime computes with them and as they stand in a cell.

use gunbai_game::kernel::Arithmetic;

/// An int or a residue and 0; the bits of a ball's radius and middle; or those of a pair's low and high part.
pub type Words = [u64; 2];

/// Covers underflow. It also keeps the first word of a real value from looking like a mark.
pub const FLOOR: f64 = 1e-280;

/// A cell starts with 0 while its value is unknown, and with this while it is being found.
pub const OPEN: u64 = 1;

pub fn reals(words: Words) -> [f64; 2] {
    words.map(f64::from_bits)
}

pub fn words(reals: [f64; 2]) -> Words {
    reals.map(f64::to_bits)
}

/// How a value is stored.
#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    pub arithmetic: Arithmetic,
    /// 1, 2, 4, 8 or 16.
    pub bytes: usize,
}

impl Format {
    pub fn narrowest(arithmetic: Arithmetic) -> Self {
        let bytes = match arithmetic {
            Arithmetic::Grundy | Arithmetic::Winner => 1,
            Arithmetic::Integer => 4,
            Arithmetic::Residue(prime) if prime < 1 << 31 => 4,
            Arithmetic::Residue(_) => 8,
            Arithmetic::Ball | Arithmetic::DoubleDouble => 16,
        };
        Self { arithmetic, bytes }
    }

    /// The size of a cell's first word.
    pub fn mark_bytes(self) -> usize {
        self.bytes.min(8)
    }

    /// What is added to a value's first word, to keep it above the marks.
    pub fn bias(self) -> u64 {
        match self.arithmetic {
            Arithmetic::Grundy | Arithmetic::Winner => 3,
            Arithmetic::Integer => 1 << (8 * self.mark_bytes() - 1),
            Arithmetic::Residue(_) => 2,
            Arithmetic::Ball | Arithmetic::DoubleDouble => 0,
        }
    }

    /// The words of a cell, marks and all.
    #[inline(always)]
    pub fn raw(self, cell: &[u8]) -> Words {
        fn bytes<const N: usize>(cell: &[u8]) -> [u8; N] {
            *cell.first_chunk().expect("a cell has its format's size")
        }
        match self.bytes {
            1 => [cell[0].into(), 0],
            2 => [u16::from_le_bytes(bytes(cell)).into(), 0],
            4 => [u32::from_le_bytes(bytes(cell)).into(), 0],
            8 => [u64::from_le_bytes(bytes(cell)), 0],
            _ => [cell, &cell[8..]].map(|word| u64::from_le_bytes(bytes(word))),
        }
    }

    #[inline(always)]
    pub fn set_raw(self, cell: &mut [u8], [first, second]: Words) {
        match self.bytes {
            1 => cell[0] = first as u8,
            2 => cell[..2].copy_from_slice(&(first as u16).to_le_bytes()),
            4 => cell[..4].copy_from_slice(&(first as u32).to_le_bytes()),
            8 => cell[..8].copy_from_slice(&first.to_le_bytes()),
            _ => {
                cell[..8].copy_from_slice(&first.to_le_bytes());
                cell[8..16].copy_from_slice(&second.to_le_bytes());
            }
        }
    }

    #[inline(always)]
    pub fn read(self, cell: &[u8]) -> Option<Words> {
        let [first, second] = self.raw(cell);
        let second = if self.arithmetic.is_real() { second } else { 0 };
        (first > OPEN).then_some([first.wrapping_sub(self.bias()), second])
    }

    #[inline(always)]
    pub fn write(self, cell: &mut [u8], [first, second]: Words) {
        self.set_raw(cell, [first.wrapping_add(self.bias()), second]);
    }
}

/// The operations of one kind of value. `None` means that this kind will not do.
#[derive(Clone, Copy)]
pub struct Numbers(pub Arithmetic);

impl Numbers {
    pub const ZERO: Words = [0, 0];

    #[inline]
    pub fn int(self, value: i128) -> Option<Words> {
        let near =
            || i64::try_from(value).map_or_else(|_| long_to_double(value), |short| short as f64);
        Some(match self.0 {
            Arithmetic::Residue(prime) if (0..prime.into()).contains(&value) => [value as u64, 0],
            Arithmetic::Residue(prime) => [value.rem_euclid(prime.into()) as u64, 0],
            Arithmetic::Ball => words([near().abs() * f64::EPSILON, near()]),
            Arithmetic::DoubleDouble => words([value.checked_sub(near() as i128)? as f64, near()]),
            _ => [i64::try_from(value).ok().filter(|&int| int != i64::MIN)? as u64, 0],
        })
    }

    /// The denominator must be positive.
    #[inline]
    pub fn fraction(self, numerator: i128, denominator: i64) -> Option<Words> {
        if denominator == 1 {
            return self.int(numerator);
        }
        match self.0 {
            Arithmetic::Residue(prime) => {
                self.times(self.int(numerator)?, [inverse(denominator as u64, prime)?, 0])
            }
            Arithmetic::Ball => {
                let near = reals(self.int(numerator)?)[1] / denominator as f64;
                Some(words([2.0 * near.abs() * f64::EPSILON, near]))
            }
            Arithmetic::DoubleDouble if denominator < 1 << 53 => {
                let ([low, high], divisor) = (reals(self.int(numerator)?), denominator as f64);
                let first = high / divisor;
                Some(words([((-first).mul_add(divisor, high) + low) / divisor, first]))
            }
            Arithmetic::DoubleDouble => None,
            _ if numerator % i128::from(denominator) != 0 => None,
            _ => self.int(numerator / i128::from(denominator)),
        }
    }

    #[inline(always)]
    pub fn plus(self, a: Words, b: Words) -> Option<Words> {
        let ([a_low, a_high], [b_low, b_high]) = (reals(a), reals(b));
        Some(match self.0 {
            Arithmetic::Residue(prime) => [(a[0] + b[0]).min((a[0] + b[0]).wrapping_sub(prime)), 0],
            Arithmetic::Ball => {
                let sum = a_high + b_high;
                words([a_low + b_low + sum.abs() * f64::EPSILON, sum])
            }
            Arithmetic::DoubleDouble => {
                let [lost, sum] = two_sum(a_high, b_high);
                words(two_sum(sum, lost + a_low + b_low))
            }
            _ => [(a[0] as i64).checked_add(b[0] as i64).filter(|&sum| sum != i64::MIN)? as u64, 0],
        })
    }

    #[inline(always)]
    pub fn negated(self, value: Words) -> Words {
        let [low, high] = reals(value);
        match self.0 {
            Arithmetic::Residue(prime) => [if value[0] == 0 { 0 } else { prime - value[0] }, 0],
            Arithmetic::Ball => words([low, -high]),
            Arithmetic::DoubleDouble => words([-low, -high]),
            _ => [value[0].wrapping_neg(), 0],
        }
    }

    #[inline(always)]
    pub fn times(self, a: Words, b: Words) -> Option<Words> {
        let ([a_low, a_high], [b_low, b_high]) = (reals(a), reals(b));
        let product = || a_high * b_high;
        match self.0 {
            Arithmetic::Residue(prime) => Some([times(a[0], b[0], prime), 0]),
            Arithmetic::Ball => {
                let carried = a_low * (b_high.abs() + b_low) + b_low * a_high.abs();
                Some(words([carried + product().abs() * f64::EPSILON + FLOOR, product()]))
            }
            Arithmetic::DoubleDouble => {
                let lost = a_high.mul_add(b_high, -product());
                Some(words(two_sum(product(), lost + a_low * b_high + a_high * b_low)))
            }
            _ => self.int(i128::from(a[0] as i64) * i128::from(b[0] as i64)),
        }
    }

    #[inline(always)]
    pub fn greater(self, a: Words, b: Words) -> Option<Words> {
        let ([a_low, a_high], [b_low, b_high]) = (reals(a), reals(b));
        match self.0 {
            Arithmetic::Residue(_) => None,
            Arithmetic::Ball => Some(words(
                [(a_low, b_low), (a_high, b_high)].map(|(a, b)| if b > a { b } else { a }),
            )),
            Arithmetic::DoubleDouble => {
                Some(if (b_high - a_high) + (b_low - a_low) > 0.0 { b } else { a })
            }
            _ => Some([(a[0] as i64).max(b[0] as i64) as u64, 0]),
        }
    }
}

/// What rounding loses of `a + b`, and the rounded sum (Knuth).
#[inline(always)]
fn two_sum(a: f64, b: f64) -> [f64; 2] {
    let sum = a + b;
    let part = sum - a;
    [(a - (sum - part)) + (b - part), sum]
}

#[inline]
pub fn times(a: u64, b: u64, prime: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % prime,
        None => (u128::from(a) * u128::from(b) % u128::from(prime)) as u64,
    }
}

/// By the extended Euclidean algorithm. The prime is below 2^63.
pub fn inverse(number: u64, prime: u64) -> Option<u64> {
    let (mut a, mut b, mut x, mut y) = (number % prime, prime, 1i64, 0i64);
    while a > 1 {
        (x, y) = (y - (b / a) as i64 * x, x);
        (a, b) = (b % a, a);
    }
    (a == 1).then(|| x.rem_euclid(prime as i64) as u64)
}

#[cold]
#[inline(never)]
fn long_to_double(value: i128) -> f64 {
    value as f64
}
