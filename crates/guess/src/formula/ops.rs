//! The operations of formulas. Each means what it does in Python, and has no value where Python,
//! C++ and the rule language would differ.

use super::primes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Abs,
    Square,
    Isqrt,
    BitLength,
    Popcount,
    /// `x & -x`.
    LowestBit,
    /// The index of the lowest bit that is set, and -1 for 0.
    TrailingZeros,
    /// `x // (x & -x)`.
    OddPart,
    /// The least power of two above it.
    NextPower,
    /// Rounded down, its product with the golden ratio.
    Golden,
    /// How many prime factors it has, with repeats.
    FactorCount,
    DistinctFactorCount,
    LeastFactor,
    GreatestFactor,
    /// How many primes there are up to it.
    PrimeCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    /// `abs(a - b)`.
    Distance,
    Gcd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, x: i128) -> Option<i128> {
        let natural = || u128::try_from(x).ok();
        let factors = || primes::factors(u64::try_from(x).ok().filter(|&x| x > 0)?);
        Some(match self {
            Self::Abs => x.checked_abs()?,
            Self::Square => x.checked_mul(x)?,
            Self::Isqrt => isqrt(natural()?),
            Self::BitLength => (128 - natural()?.leading_zeros()).into(),
            Self::Popcount => natural()?.count_ones().into(),
            Self::LowestBit => x & natural()?.wrapping_neg() as i128,
            Self::TrailingZeros if x == 0 => -1,
            Self::TrailingZeros => natural()?.trailing_zeros().into(),
            Self::OddPart => x.checked_shr(natural()?.trailing_zeros())?,
            Self::NextPower => natural()?.checked_add(1)?.next_power_of_two().try_into().ok()?,
            Self::Golden => (x + isqrt(natural()?.checked_pow(2)?.checked_mul(5)?)) / 2,
            Self::FactorCount => factors()?.count.into(),
            Self::DistinctFactorCount => factors()?.distinct.into(),
            Self::LeastFactor => factors().filter(|_| x > 1)?.least.into(),
            Self::GreatestFactor => factors().filter(|_| x > 1)?.greatest.into(),
            Self::PrimeCount => primes::count_up_to(natural()?.try_into().ok()?)? as i128,
        })
    }

    /// Whether it is of number theory.
    pub fn is_deep(self) -> bool {
        matches!(
            self,
            Self::Golden
                | Self::FactorCount
                | Self::DistinctFactorCount
                | Self::LeastFactor
                | Self::GreatestFactor
                | Self::PrimeCount
        )
    }

    /// What it adds to a formula's length. The rarer it is in formulas, the more.
    pub fn bits(self) -> u32 {
        match self {
            Self::Abs | Self::BitLength | Self::Popcount | Self::Square | Self::Isqrt => 6,
            Self::LowestBit | Self::TrailingZeros | Self::OddPart | Self::NextPower => 8,
            _ => 11,
        }
    }
}

#[inline(always)]
fn isqrt(x: u128) -> i128 {
    u64::try_from(x).map_or_else(|_| x.isqrt() as i128, |x| x.isqrt().into())
}

impl Binary {
    /// `And` and `Or` are given both values here; an expression stops at the first that decides.
    #[inline(always)]
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => match (i64::try_from(a), i64::try_from(b)) {
                (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
                _ => a.checked_mul(b)?,
            },
            Self::Divide => divide(a, b)?.0,
            Self::Modulo => divide(a, b)?.1,
            Self::Xor => a ^ b,
            Self::BitAnd | Self::And => a & b,
            Self::BitOr | Self::Or => a | b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => a.abs_diff(b).try_into().ok()?,
            Self::Gcd => gcd(a.try_into().ok()?, b.try_into().ok()?).into(),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
        })
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Add | Self::Subtract | Self::Modulo | Self::Divide => 3,
            Self::Multiply | Self::Xor | Self::Min | Self::Max => 4,
            Self::BitAnd | Self::BitOr | Self::Distance => 5,
            Self::Gcd => 8,
            _ => 3,
        }
    }

    pub fn is_commutative(self) -> bool {
        !matches!(self, Self::Subtract | Self::Divide | Self::Modulo) && !self.is_condition()
    }

    pub fn is_condition(self) -> bool {
        self.opposite().is_some()
    }

    /// The comparison that holds where this does not. `And` and `Or` are each other's.
    pub fn opposite(self) -> Option<Self> {
        let pairs = [
            [Self::Equal, Self::NotEqual],
            [Self::Less, Self::GreaterOrEqual],
            [Self::Greater, Self::LessOrEqual],
            [Self::And, Self::Or],
        ];
        let [one, other] = pairs.into_iter().find(|pair| pair.contains(&self))?;
        Some(if self == one { other } else { one })
    }
}

/// Rounded down, with the remainder. Only a positive divisor has a use in a formula.
#[inline(always)]
fn divide(a: i128, b: i128) -> Option<(i128, i128)> {
    (b > 0).then(|| match (u32::try_from(a), u32::try_from(b)) {
        // The processor divides short numbers several times as fast.
        (Ok(a), Ok(b)) => ((a / b).into(), (a % b).into()),
        _ => (a.div_euclid(b), a.rem_euclid(b)),
    })
}

pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
