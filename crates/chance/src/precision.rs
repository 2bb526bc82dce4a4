use gunbai_game::Ratio;

use crate::answer::{Bounds, Value};

/// A value this many places from a tie between two decimals may be rounded to either.
const GUARD_DIGITS: isize = 4;

/// How close bounds must be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Precision {
    /// At most this far apart, which must be above zero. Beyond 1 it is relative to the value.
    Tolerance(Ratio),
    /// At most one unit of this decimal place apart. If the game is explored to its end, they also
    /// round to the same decimal, unless the value is within 1/10,000 of a unit from a tie.
    Digits(u32),
}

impl Precision {
    pub(crate) fn is_met(&self, bounds: &Bounds) -> bool {
        let (Value::Finite(low), Value::Finite(high)) = (&bounds.low, &bounds.high) else {
            return bounds.low == bounds.high;
        };
        let size = match self {
            Self::Tolerance(_) => Ratio::ONE.max(low.clone()).max(-high),
            Self::Digits(_) => Ratio::ONE,
        };
        high - low <= self.unit() * size
    }

    /// Whether bounds that only rounding keeps apart are close enough.
    pub(crate) fn is_settled(&self, bounds: &Bounds) -> bool {
        match (self, &bounds.low, &bounds.high) {
            (Self::Digits(_), Value::Finite(low), Value::Finite(high)) => {
                let unit = self.unit();
                (low / &unit).round() == (high / &unit).round()
                    || high - low <= unit * power_of_ten(-GUARD_DIGITS)
            }
            _ => self.is_met(bounds),
        }
    }

    /// Leaves room for the part of a game that has not been explored.
    pub(crate) fn finer(&self) -> Self {
        Self::Tolerance(self.unit() / Ratio::from(8))
    }

    /// About how many bits it asks for.
    pub(crate) fn bits(&self) -> usize {
        use dashu_int::ops::BitTest;
        let unit = self.unit();
        unit.denominator().bit_len().saturating_sub(unit.numerator().bit_len())
    }

    fn unit(&self) -> Ratio {
        match self {
            Self::Tolerance(tolerance) => tolerance.clone(),
            Self::Digits(places) => power_of_ten(-(*places as isize)),
        }
    }
}

fn power_of_ten(exponent: isize) -> Ratio {
    Ratio::from(10).pow(exponent)
}
