//! Probabilities and scores as compiled rules write them and solvers read them. Nearly all are
//! short, and those take no allocation and no division.

use std::cmp::Ordering;

use dashu_int::ops::BitTest;

use crate::Ratio;

/// A fraction of 32 bits over 31, which need not be reduced. Its word is a set sign bit, the
/// denominator and then the numerator.
///
/// A product of two parts is below 2^62 in size, so a sum of two products fits an `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Short(i64);

impl Short {
    pub const ZERO: Self = Self::pack(0, 1);
    pub const ONE: Self = Self::pack(1, 1);

    /// `None` if it does not fit even when reduced. The denominator must be positive.
    #[inline]
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        Self::fitting(numerator, denominator).or_else(|| Self::reduced(numerator, denominator))
    }

    pub fn from_ratio(ratio: &Ratio) -> Option<Self> {
        Self::fitting(ratio.numerator().try_into().ok()?, ratio.denominator().try_into().ok()?)
    }

    #[inline]
    pub fn from_word(word: i64) -> Option<Self> {
        (word < 0).then_some(Self(word))
    }

    #[inline]
    pub fn word(self) -> i64 {
        self.0
    }

    /// The numerator, and the positive denominator.
    #[inline]
    pub fn parts(self) -> (i64, i64) {
        (i64::from(self.0 as i32), self.0 >> 32 & i64::from(i32::MAX))
    }

    pub fn ratio(self) -> Ratio {
        let (numerator, denominator) = self.parts();
        Ratio::from_parts(numerator.into(), denominator.unsigned_abs().into())
    }

    /// This plus `sign` times `other`, where `sign` is 1 or -1.
    #[inline(always)]
    pub fn add(self, sign: i64, other: Self) -> Option<Self> {
        match (self.parts(), other.parts()) {
            ((a, b), (c, d)) if b == d => Self::new(a + sign * c, b),
            ((a, b), (c, d)) => Self::new(a * d + sign * c * b, b * d),
        }
    }

    #[inline]
    pub fn multiply(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * c, b * d)
    }

    /// Also `None` for a divisor of zero.
    #[inline]
    pub fn divide(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (c != 0).then(|| Self::new(a * d * c.signum(), b * c.abs()))?
    }

    #[inline]
    pub fn order(self, other: Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }

    #[cold]
    fn reduced(numerator: i64, denominator: i64) -> Option<Self> {
        let common = gcd(numerator.unsigned_abs(), denominator.unsigned_abs()) as i64;
        Self::fitting(numerator / common, denominator / common)
    }

    #[inline]
    fn fitting(numerator: i64, denominator: i64) -> Option<Self> {
        Some(Self::pack(numerator.try_into().ok()?, denominator.try_into().ok()?))
    }

    #[inline]
    const fn pack(numerator: i32, denominator: i32) -> Self {
        Self(i64::MIN | (denominator as i64) << 32 | numerator as u32 as i64)
    }
}

/// Any fraction. `==` compares spellings, so that 1/2 may differ from 2/4: see [`Amount::order`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Amount {
    Short(Short),
    Long(Box<Ratio>),
}

impl Amount {
    pub const ZERO: Self = Self::Short(Short::ZERO);
    pub const ONE: Self = Self::Short(Short::ONE);

    pub fn ratio(&self) -> Ratio {
        match self {
            Self::Short(short) => short.ratio(),
            Self::Long(long) => (**long).clone(),
        }
    }

    /// This plus `sign` times `other`, where `sign` is 1 or -1.
    #[inline(always)]
    pub fn add(&self, sign: i64, other: &Self) -> Self {
        if let (Self::Short(a), Self::Short(b)) = (self, other)
            && let Some(sum) = a.add(sign, *b)
        {
            return Self::Short(sum);
        }
        self.add_long(sign, other)
    }

    pub fn times(&self, count: u64) -> Self {
        let short = |short: &Short| short.multiply(Short::new(count.try_into().ok()?, 1)?);
        match self {
            Self::Short(own) if let Some(product) = short(own) => Self::Short(product),
            _ => (self.ratio() * Ratio::from(count)).into(),
        }
    }

    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Short(a), Self::Short(b)) => a.order(*b),
            _ => self.order_long(other),
        }
    }

    /// The length of a long one, and 0 for a short one.
    pub fn long_bits(&self) -> usize {
        match self {
            Self::Short(_) => 0,
            Self::Long(ratio) => ratio.numerator().bit_len() + ratio.denominator().bit_len(),
        }
    }

    /// How it compares with zero.
    #[inline]
    pub fn sign(&self) -> Ordering {
        match self {
            Self::Short(short) => short.parts().0.cmp(&0),
            Self::Long(long) => (**long).cmp(&Ratio::ZERO),
        }
    }

    #[cold]
    fn add_long(&self, sign: i64, other: &Self) -> Self {
        (self.ratio() + Ratio::from(sign) * other.ratio()).into()
    }

    #[cold]
    fn order_long(&self, other: &Self) -> Ordering {
        self.ratio().cmp(&other.ratio())
    }
}

impl From<i64> for Amount {
    #[inline]
    fn from(int: i64) -> Self {
        Short::fitting(int, 1).map_or_else(|| Self::Long(Box::new(int.into())), Self::Short)
    }
}

impl From<Ratio> for Amount {
    fn from(ratio: Ratio) -> Self {
        Short::from_ratio(&ratio).map_or_else(|| Self::Long(Box::new(ratio)), Self::Short)
    }
}

pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_arithmetic_is_exact_or_declines() {
        let most = i64::from(i32::MAX);
        let numerators = [-most - 1, -most, -46_341, -6, -1, 0, 1, 4, 46_341, 1 << 30, most];
        let all: Vec<Short> = numerators
            .iter()
            .flat_map(|&top| [1, 2, 6, 46_341, 1 << 30, most].map(|bottom| Short::new(top, bottom)))
            .map(Option::unwrap)
            .collect();
        for (&a, &b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            let (x, y) = (a.ratio(), b.ratio());
            assert_eq!(a.order(b), x.cmp(&y));
            let mut results =
                vec![(a.add(1, b), &x + &y), (a.add(-1, b), &x - &y), (a.multiply(b), &x * &y)];
            results.extend((!y.is_zero()).then(|| (a.divide(b), &x / &y)));
            for (short, exact) in results {
                assert_eq!(short.map(Short::ratio), Short::from_ratio(&exact).map(|_| exact));
            }
        }
    }
}
