use std::fmt;

use gunbai_chance::{Bounds, Prime, Value};
use gunbai_game::Ratio;

use crate::decimal::{Rounding, fixed, rough, significant};

/// Odds or an expectation, of the [`Accuracy`](crate::Accuracy) that was asked for. It displays as one
/// word, such as `17/60`, `inf` or `0.283`, or as two for bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A fraction, or an infinity.
    Exact(Value),
    /// The value modulo a prime.
    Residue(u64, Prime),
    /// In a table or a list of decisions, a residue or a mean that does not exist.
    Undefined,
    /// Bounds that fix this many decimal places.
    Rounded(Bounds, u32),
    /// Bounds, which display with this many significant digits.
    Between(Bounds, usize),
    /// The value of only the likely part of a game. It is neither exact nor a bound.
    Estimate {
        /// With the scores of the other plays counted as far as they were followed.
        value: Value,
        /// How many decimal places it displays with.
        places: u32,
        /// The chance of the play that was left out.
        left_out: Ratio,
    },
}

impl Figure {
    /// One word, or two for bounds.
    #[doc(hidden)]
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Exact(value) => vec![value.to_string()],
            Self::Residue(residue, _) => vec![residue.to_string()],
            Self::Undefined => vec!["undefined".into()],
            Self::Rounded(bounds, places) => {
                vec![written(&middle(bounds), |ratio| fixed(ratio, *places))]
            }
            Self::Between(bounds, digits) => outward(bounds, *digits).into(),
            Self::Estimate { value, places, .. } => {
                vec![written(value, |ratio| fixed(ratio, *places))]
            }
        }
    }

    /// The value, or the middle of the bounds. A residue has none.
    pub fn value(&self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Estimate { value, .. } => Some(value.clone()),
            Self::Residue(..) | Self::Undefined => None,
            Self::Rounded(bounds, _) | Self::Between(bounds, _) => Some(middle(bounds)),
        }
    }

    /// For an estimate, the chance that it leaves out, to two digits.
    #[doc(hidden)]
    pub fn left_out(&self) -> Option<String> {
        let Self::Estimate { left_out, .. } = self else { return None };
        Some(rough(left_out))
    }

    /// [`Figure::value`] as a decimal.
    #[doc(hidden)]
    pub fn decimal(&self, digits: usize) -> Option<String> {
        Some(written(&self.value()?, |ratio| significant(ratio, digits, Rounding::Nearest)))
    }

    /// [`Figure::value`] in floating point.
    #[doc(hidden)]
    pub fn to_f64(&self) -> Option<f64> {
        Some(match self.value()? {
            Value::MinusInfinity => f64::NEG_INFINITY,
            Value::Finite(ratio) => ratio.to_f64().value(),
            Value::Infinity => f64::INFINITY,
        })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().join(" "))
    }
}

fn written(value: &Value, write: impl Fn(&Ratio) -> String) -> String {
    if let Value::Finite(ratio) = value { write(ratio) } else { value.to_string() }
}

fn outward(Bounds { low, high }: &Bounds, digits: usize) -> [String; 2] {
    [(low, Rounding::Down), (high, Rounding::Up)]
        .map(|(end, rounding)| written(end, |ratio| significant(ratio, digits, rounding)))
}

fn middle(Bounds { low, high }: &Bounds) -> Value {
    match (low, high) {
        (Value::Finite(low), Value::Finite(high)) => Value::Finite((low + high) / Ratio::from(2)),
        _ => low.clone(),
    }
}
