//! An answer that rests on a formula, which is not proved.

use gunbai_guess::Formula;
use gunbai_impartial::Winner;

/// What guessed formulas say of a position. It is not proved, and has no moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessedSolution {
    /// As in a [`Solution`](crate::Solution).
    pub position: String,
    /// How many parts the sum has.
    pub part_count: usize,
    /// Who seems to win.
    pub winner: Winner,
    /// What its Grundy value seems to be, unless the formula is only for the winner.
    pub grundy: Option<u64>,
    /// What those rest on.
    pub formulas: Vec<Guessed>,
}

/// A formula that was guessed on small positions, and is not proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guessed {
    /// The positions that it is for, as in `heap(n, 3)`.
    pub positions: String,
    /// For the Grundy value, or true where the player to move wins.
    pub formula: Formula,
    /// What held in every position that it was tested on, as in `n >= 3`.
    pub domain: Vec<String>,
    /// How many small positions agree with it.
    pub agreeing: u64,
}
