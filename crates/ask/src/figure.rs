use std::fmt;

use gunbai_chance::{Bounds, Prime, Value};
use gunbai_game::Ratio;

use crate::decimal::{Rounding, fixed, rough, significant};

/// Odds or an expectation, of the [`Accuracy`](crate::Accuracy) that was asked for. It displays with
/// what is known of it: `17/60`, `inf`, `0.283`, `between 0.28 and 0.29` or `about 0.28`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// The bare number, or two for bounds. Whoever prints an estimate so must say that it is one.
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
    pub fn left_out(&self) -> Option<String> {
        let Self::Estimate { left_out, .. } = self else { return None };
        Some(rough(left_out))
    }

    /// [`Figure::value`] as a decimal.
    pub fn decimal(&self, digits: usize) -> Option<String> {
        Some(written(&self.value()?, |ratio| significant(ratio, digits, Rounding::Nearest)))
    }

    /// [`Figure::value`] in floating point.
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
        match (self, &self.words()[..]) {
            (Self::Between(..), [low, high]) if low != high => {
                write!(f, "between {low} and {high}")
            }
            (Self::Estimate { .. }, [value]) => write!(f, "about {value}"),
            (_, words) => f.write_str(&words[0]),
        }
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
