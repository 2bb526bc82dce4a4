use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

/// How many hands there are to choose from: an odd prime `p` below 2^63. The hands are `0..p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hands(u64);

/// Why a number cannot be the number of hands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandsError {
    /// The text is neither a whole number nor `inf`.
    #[error("the number of hands must be an odd prime, such as 3, 5 or 31, or `inf`")]
    NotANumber,
    /// The number is 0, 1 or 2.
    #[error("janken takes at least 3 hands, so that each beats as many as it loses to")]
    TooFew,
    /// The number is 2^63 or more.
    #[error("the number of hands must be below 2^63")]
    TooMany,
    /// The number is not prime.
    #[error(
        "{count} = {factor} × {} is not prime, so different hands could tie on score; \
         the number of hands must be an odd prime",
        count / factor
    )]
    Composite {
        /// The number given.
        count: u64,
        /// Its least prime factor.
        factor: u64,
    },
}

impl Hands {
    /// "Infinitely many": 2,000,000,000,003, enough that 10,000 players almost never collide.
    pub const INFINITE: Self = Self(2_000_000_000_003);

    /// Checks that `count` is an odd prime below 2^63.
    pub fn new(count: u64) -> Result<Self, HandsError> {
        if count < 3 {
            return Err(HandsError::TooFew);
        }
        if count >= 1 << 63 {
            return Err(HandsError::TooMany);
        }
        let primes = machine_factor::factorize(count);
        match primes.factors[..primes.len].iter().min() {
            Some(&factor) if factor < count => Err(HandsError::Composite { count, factor }),
            _ => Ok(Self(count)),
        }
    }

    /// The prime `p`.
    pub fn count(self) -> u64 {
        self.0
    }

    /// What `hand` earns against `other`: their difference modulo `p`, from `-(p-1)/2` to `(p-1)/2`.
    pub fn points(self, hand: u64, other: u64) -> i64 {
        let (p, reach) = (i128::from(self.0), i128::from(self.reach()));
        // The result is at most `reach` < 2^62 in size.
        ((i128::from(hand) - i128::from(other) + reach).rem_euclid(p) - reach) as i64
    }

    /// How many hands each hand beats.
    pub(crate) fn reach(self) -> u64 {
        self.0 / 2
    }
}

/// Reads a decimal number, or `inf` (also `infinity` or `∞`) for [`Hands::INFINITE`].
impl FromStr for Hands {
    type Err = HandsError;

    fn from_str(text: &str) -> Result<Self, HandsError> {
        if ["inf", "infinity", "∞"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Ok(Self::INFINITE);
        }
        match text.parse::<u64>() {
            Ok(count) => Self::new(count),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(HandsError::TooMany),
            Err(_) => Err(HandsError::NotANumber),
        }
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trial_division() {
        for count in 3..20_000 {
            let expected = match (2..count).find(|factor| count % factor == 0) {
                Some(factor) => Err(HandsError::Composite { count, factor }),
                None => Ok(Hands(count)),
            };
            assert_eq!(Hands::new(count), expected);
        }
    }

    #[test]
    fn tells_large_primes_from_pseudoprimes_and_powers() {
        assert!(Hands::new(Hands::INFINITE.count()).is_ok());
        assert!(Hands::new((1 << 63) - 25).is_ok());
        let composites = [
            3_215_031_751,
            3_825_123_056_546_413_051,
            3_037_000_493u64.pow(2),
            2_097_143u64.pow(3),
        ];
        for count in composites {
            assert!(matches!(Hands::new(count), Err(HandsError::Composite { .. })), "{count}");
        }
    }

    #[test]
    fn refusals_give_the_reason() {
        let reason = |text: &str| text.parse::<Hands>().unwrap_err().to_string();
        assert!(reason("9").starts_with("9 = 3 × 3 is not prime"));
        assert!(reason("2").contains("at least 3"));
        assert!(reason("9223372036854775837").contains("below 2^63"));
        assert!(reason("99999999999999999999999").contains("below 2^63"));
        assert!(reason("-3").contains("odd prime"));
        assert_eq!("INF".parse(), Ok(Hands::INFINITE));
    }

    #[test]
    fn three_hands_are_ordinary_janken() {
        let points = |hand, other| Hands(3).points(hand, other);
        assert_eq!([points(1, 0), points(2, 1), points(0, 2)], [1, 1, 1]);
        assert_eq!([points(0, 1), points(1, 1)], [-1, 0]);
    }
}
