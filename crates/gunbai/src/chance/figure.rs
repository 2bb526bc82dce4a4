use gunbai_chance::{Bounds, Prime, Value};
use gunbai_game::Ratio;
use serde_json::{Map, json};

use super::decimal::{Rounding, fixed, significant};
use crate::output::grouped;

const SHOWN_DIGITS: usize = 16;
/// A longer numerator or denominator is shown by its ends.
const LONGEST_SHOWN: usize = 200;
const END_DIGITS: usize = 12;

/// One answer, of the kind that was asked for.
pub enum Figure {
    Exact(Value),
    Residue(u64, Prime),
    /// A residue that does not exist. It keeps the other lines in their places.
    Undefined,
    /// To this many places.
    Rounded(Bounds, u32),
    /// Each to this many significant digits.
    Between(Bounds, usize),
}

impl Figure {
    /// What `-q` prints: one word, or two for bounds.
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Exact(value) => vec![value.to_string()],
            Self::Residue(residue, _) => vec![residue.to_string()],
            Self::Undefined => vec!["undefined".into()],
            Self::Rounded(bounds, places) => {
                vec![written(&middle(bounds), |ratio| fixed(ratio, *places))]
            }
            Self::Between(bounds, digits) => outward(bounds, *digits).into(),
        }
    }

    /// The value, or the middle of the bounds. A residue has none.
    pub fn value(&self) -> Option<Value> {
        match self {
            Self::Exact(value) => Some(value.clone()),
            Self::Residue(..) | Self::Undefined => None,
            Self::Rounded(bounds, _) | Self::Between(bounds, _) => Some(middle(bounds)),
        }
    }

    /// [`Figure::value`] as a decimal.
    pub fn decimal(&self, digits: usize) -> Option<String> {
        Some(written(&self.value()?, |ratio| significant(ratio, digits, Rounding::Nearest)))
    }

    /// For a person: the answer, and the fraction if that says more.
    pub fn describe(&self) -> (String, Option<String>) {
        let words = self.words();
        match self {
            Self::Exact(_) => {
                let decimal = self.decimal(SHOWN_DIGITS).unwrap_or_default();
                let fraction = (decimal != words[0]).then(|| shortened(&words[0]));
                (decimal, fraction)
            }
            Self::Residue(residue, prime) => (format!("{residue} modulo {}", prime.get()), None),
            Self::Between(..) if words[0] != words[1] => {
                (format!("between {} and {}", words[0], words[1]), None)
            }
            _ => (words[0].clone(), None),
        }
    }

    /// Every number is a string.
    pub fn json(&self) -> Map<String, serde_json::Value> {
        let word = || self.words().concat();
        let fields = match self {
            Self::Exact(_) => vec![
                ("fraction", word()),
                ("decimal", self.decimal(SHOWN_DIGITS).unwrap_or_default()),
            ],
            Self::Residue(_, prime) => {
                vec![("residue", word()), ("modulus", prime.get().to_string())]
            }
            Self::Undefined => Vec::new(),
            Self::Rounded(..) => vec![("decimal", word())],
            Self::Between(..) => ["low", "high"].into_iter().zip(self.words()).collect(),
        };
        fields.into_iter().map(|(name, text)| (name.into(), json!(text))).collect()
    }
}

/// A fraction, with only the ends of a part that runs long.
fn shortened(fraction: &str) -> String {
    if fraction.split('/').all(|part| part.len() <= LONGEST_SHOWN) {
        return fraction.into();
    }
    let part = |part: &str| match part.len() {
        ..=LONGEST_SHOWN => part.into(),
        len => {
            let digits = grouped(part.trim_start_matches('-').len());
            format!("{}…{} ({digits} digits)", &part[..END_DIGITS], &part[len - END_DIGITS..])
        }
    };
    format!("{}; -q prints all", fraction.split('/').map(part).collect::<Vec<_>>().join(" / "))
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
