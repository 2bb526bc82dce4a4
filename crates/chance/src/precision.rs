use dashu_int::ops::BitTest;
use gunbai_game::Ratio;

use crate::answer::{Bounds, Value};

/// A value this many places from a tie between two decimals may be rounded to either.
const GUARD_DIGITS: isize = 4;

/// How close bounds must be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Precision {
    unit: Ratio,
    /// If not, the unit is a tolerance.
    pub(crate) is_decimal_place: bool,
}

impl Precision {
    /// At most this far apart; beyond 1, relative to the value. `None` unless it is above zero.
    pub fn tolerance(unit: Ratio) -> Option<Self> {
        (unit > Ratio::ZERO).then_some(Self { unit, is_decimal_place: false })
    }

    /// At most one unit of this decimal place apart. If the game is explored to its end, they also
    /// round to the same decimal, unless the value is within 1/10,000 of a unit from a tie.
    pub fn digits(places: u32) -> Self {
        Self { unit: power_of_ten(-(places as isize)), is_decimal_place: true }
    }

    pub(crate) fn is_met(&self, bounds: &Bounds) -> bool {
        let (Value::Finite(low), Value::Finite(high)) = (&bounds.low, &bounds.high) else {
            return bounds.low == bounds.high;
        };
        if low == high {
            return true;
        }
        let size =
            if self.is_decimal_place { Ratio::ONE } else { Ratio::ONE.max(low.clone()).max(-high) };
        high - low <= &self.unit * size
    }

    /// Whether bounds that only rounding keeps apart are close enough.
    pub(crate) fn is_settled(&self, bounds: &Bounds) -> bool {
        match (&bounds.low, &bounds.high) {
            (Value::Finite(low), Value::Finite(high)) if self.is_decimal_place && low != high => {
                (low / &self.unit).round() == (high / &self.unit).round()
                    || high - low <= &self.unit * power_of_ten(-GUARD_DIGITS)
            }
            _ => self.is_met(bounds),
        }
    }

    /// Leaves room for the part of a game that has not been explored.
    pub(crate) fn finer(&self) -> Self {
        Self { unit: &self.unit / Ratio::from(8), is_decimal_place: false }
    }

    /// With a larger error than this, a value is unlikely to be settled.
    pub(crate) fn widest_useful(&self) -> f64 {
        if self.is_decimal_place { self.unit.to_f64().value() / 4.0 } else { f64::INFINITY }
    }

    /// About how many bits it asks for.
    pub(crate) fn bits(&self) -> usize {
        self.unit.denominator().bit_len().saturating_sub(self.unit.numerator().bit_len())
    }
}

fn power_of_ten(exponent: isize) -> Ratio {
    Ratio::from(10).pow(exponent)
}
