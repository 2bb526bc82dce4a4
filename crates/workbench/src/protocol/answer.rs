//! What an engine answers. A number that may not fit a double is a string.

use serde::Serialize;
use ts_rs::TS;

use super::{Quantity, Scene};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    Winner(Solution),
    Figure(Evaluation),
    Distribution { curves: Vec<Curve> },
    Table(Table),
    Formula(Finding),
    Play(Scene),
}

/// `first` is the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    First,
    Second,
    Draw,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Solution {
    pub position: String,
    pub winner: Winner,
    pub grundy: Option<String>,
    /// The Grundy value of each part, whose xor that is. Empty unless it is a short sum.
    pub part_values: Vec<String>,
    /// The winning moves, or those that keep a draw.
    pub moves: Vec<BestMove>,
    pub has_more_moves: bool,
    pub period: Option<Period>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BestMove {
    /// The part of a sum that is played in, from 0.
    pub part: Option<usize>,
    pub from: String,
    pub to: String,
    /// Whether the same player goes on.
    pub keeps_turn: bool,
}

/// It is proved.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Period {
    pub length: String,
    pub start: String,
    /// Whether the winners repeat, and not the Grundy values.
    pub is_of_winners: bool,
    /// The argument that it runs along, unless the game is one on heaps.
    pub argument: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Figure {
    /// As in `244/495`, `inf`, `0.492929293` or `between 0.28 and 0.29`. A fraction can have thousands of digits.
    pub text: String,
    pub is_exact: bool,
    /// Null if it is infinite or undefined.
    pub value: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Evaluation {
    pub position: String,
    /// `odds` or `expect`.
    pub of: Quantity,
    pub figure: Figure,
    /// Each decision at the position.
    pub decisions: Vec<Valued>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Valued {
    pub text: String,
    pub figure: Figure,
    pub is_best: bool,
}

/// One distribution.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Curve {
    /// Its dice or its position.
    pub subject: String,
    /// Each param that is set or swept, as in `n = 3`.
    pub settings: Vec<String>,
    /// Ascending.
    pub rows: Vec<Row>,
    pub mean: Option<Figure>,
    pub deviation: Option<f64>,
    pub percentiles: Vec<Percentile>,
    /// The chance of all that is not listed.
    pub remainder: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Row {
    /// The score or the outcome.
    pub label: String,
    /// Null if that is no number. Only `chance` then means anything.
    pub value: Option<f64>,
    pub chance: Figure,
    pub at_least: f64,
    pub at_most: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Percentile {
    pub percent: u8,
    /// As in `7` or `above 7`.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Table {
    /// As in `heaps(a, b)`.
    pub pattern: String,
    /// There can be any number, even none.
    pub axes: Vec<Axis>,
    pub cells: Cells,
    pub period: Option<Period>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Axis {
    pub name: String,
    /// The values that it takes, in order.
    pub labels: Vec<String>,
    /// The same as numbers, if they all are.
    pub values: Option<Vec<f64>>,
    /// For each cell, an index into those. The cells need not fill a box.
    pub at: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "of", content = "values", rename_all = "snake_case")]
pub enum Cells {
    Grundy(Vec<u32>),
    Winner(Vec<Winner>),
    Odds(Vec<Figure>),
    Expect(Vec<Figure>),
    /// Null where there is none to make.
    Decision(Vec<Option<Choice>>),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Choice {
    /// As in `hit`.
    pub name: String,
    /// The names of the others that are as good.
    pub tied_with: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    /// As in `heap(n, k)`.
    pub pattern: String,
    pub status: Status,
    /// Null if none was found.
    pub formula: Option<Formula>,
    /// How many solved positions it was tested on.
    #[ts(type = "number")]
    pub tested: u64,
    /// Where a proved one holds, such as `n >= 0`.
    pub domain: Vec<String>,
    /// Sentences in English: the steps of the proof, or why there is none, or where it fails, or what was seen.
    pub reasons: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Proved,
    /// It agrees with every position that was tested, and is not proved.
    Guessed,
    Refuted,
    NotFound,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Formula {
    /// Whether it is true where the player to move wins. If not, it is the Grundy value.
    pub is_condition: bool,
    /// In the rule language.
    pub game: String,
    /// Whole functions. The user's own formula has none.
    pub python: Option<String>,
    pub cpp: Option<String>,
}
