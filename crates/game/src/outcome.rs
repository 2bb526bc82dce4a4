use std::fmt;

use crate::Ratio;

/// What a game can end with, beside a winner and a score.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Outcome {
    /// An int or a ratio.
    Number(Ratio),
    /// `true` or `false`.
    Truth(bool),
    /// Of outcomes of one kind.
    List(Vec<Outcome>),
    /// A name, such as `critical`.
    Text(String),
}

/// As the rules write it, but a text has quotes only within a list.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::quoted)).join(", "))
            }
        }
    }
}

impl Outcome {
    /// As the rules write it.
    pub fn quoted(&self) -> String {
        if let Self::Text(text) = self { format!("\"{text}\"") } else { self.to_string() }
    }
}
