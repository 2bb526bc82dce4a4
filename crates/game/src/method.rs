//! The record of how a question was answered.

use std::fmt;

/// A way to solve a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The rules and a memoised search, compiled together.
    Kernel,
    /// A depth-first search that reads each position's moves, and slides windows along ranges of them.
    Search,
    /// The engine for games on heaps.
    Heaps,
    /// A proved period.
    Period,
    /// A formula that is proved for all positions.
    Proof,
    /// Retrograde analysis of a game with cycles.
    Retrograde,
    /// The stored graph of a game of chance.
    Graph,
}

/// One method that was used, or tried and given up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Which.
    pub method: Method,
    /// False if it was given up.
    pub is_used: bool,
    /// What it computed and how, or why it was given up.
    pub detail: String,
}

impl Method {
    /// Its name, in one lower-case word.
    pub fn word(self) -> &'static str {
        match self {
            Self::Kernel => "kernel",
            Self::Search => "search",
            Self::Heaps => "heaps",
            Self::Period => "period",
            Self::Proof => "proof",
            Self::Retrograde => "retrograde",
            Self::Graph => "graph",
        }
    }
}

/// As in `kernel: residues; …` or `no kernel: …`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let no = if self.is_used { "" } else { "no " };
        write!(f, "{no}{}: {}", self.method.word(), self.detail)
    }
}
