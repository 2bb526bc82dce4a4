use std::fmt;
use std::ops::Neg;

use gunbai_game::{Ending, Ratio, Turn};

use crate::error::SolveError;

/// A probability or an expectation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Value {
    /// Below every number.
    MinusInfinity,
    /// A number.
    Finite(Ratio),
    /// Above every number.
    Infinity,
}

impl Value {
    pub(crate) fn finite(self) -> Option<Ratio> {
        if let Self::Finite(ratio) = self { Some(ratio) } else { None }
    }
}

/// As in `17/60`, `3`, `inf` or `-inf`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MinusInfinity => f.write_str("-inf"),
            Self::Finite(ratio) => ratio.fmt(f),
            Self::Infinity => f.write_str("inf"),
        }
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::MinusInfinity => Self::Infinity,
            Self::Finite(ratio) => Self::Finite(-ratio),
            Self::Infinity => Self::MinusInfinity,
        }
    }
}

/// The true value is at least `low` and at most `high`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Bounds {
    /// The lower bound.
    pub low: Value,
    /// The upper bound.
    pub high: Value,
}

impl Bounds {
    pub(crate) fn is_point(&self) -> bool {
        self.low == self.high
    }

    /// About how far apart they are.
    pub(crate) fn gap(&self) -> f64 {
        match (&self.low, &self.high) {
            (Value::Finite(low), Value::Finite(high)) => (high - low).to_f64().value(),
            _ if self.is_point() => 0.0,
            _ => f64::INFINITY,
        }
    }

    pub(crate) fn raise(&mut self, low: Value) {
        self.low = low.max(self.low.clone());
    }

    pub(crate) fn lower(&mut self, high: Value) {
        self.high = high.min(self.high.clone());
    }
}

/// Bounds, and whether they are as close as was asked.
#[derive(Debug)]
pub struct Estimate {
    /// For each starting position.
    pub bounds: Vec<Bounds>,
    /// What left them wider than was asked. They hold all the same.
    pub stopped: Option<SolveError>,
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The one to move at the start.
    First,
    /// The opponent.
    Second,
}

impl Player {
    /// `first` or `second`.
    pub fn word(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}

/// The best decision at a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision<'a> {
    /// Where it is made.
    pub position: &'a [i64],
    /// Who makes it. The players' best decisions at one position can differ.
    pub player: Player,
    /// What it leads to.
    pub target: Target<'a>,
    /// What the player scores by it, if scores count.
    pub score: Ratio,
}

/// What a decision leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<'a> {
    /// A position, and who is to move there.
    Position(&'a [i64], Turn),
    /// The end of the game, for the player who decided.
    End(Ending),
}

/// A decision of the starting player, which outlives what it was read from.
#[derive(Clone)]
pub(crate) struct OwnedDecision {
    /// A position, or else an ending.
    pub target: Result<Vec<i64>, Ending>,
    pub turn: Turn,
    pub score: Ratio,
}

impl From<Decision<'_>> for OwnedDecision {
    fn from(Decision { target, score, .. }: Decision) -> Self {
        match target {
            Target::Position(position, turn) => Self { target: Ok(position.into()), turn, score },
            Target::End(ending) => Self { target: Err(ending), turn: Turn::Stays, score },
        }
    }
}
