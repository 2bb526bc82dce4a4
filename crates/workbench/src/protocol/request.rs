//! What the page asks.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Request {
    /// For a `library` message.
    Library,
    /// For an `outline` message.
    Outline { program: Program },
    /// For a `reply` message.
    Ask { program: Program, question: Question },
}

/// All that says which game it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Program {
    /// A game; or dice, one line for each curve, after any lines such as `param n = 5`.
    pub rules: String,
    /// The params that differ from the rules' own.
    pub settings: Vec<Setting>,
    /// What the game's `input` lines read.
    pub input: String,
    /// Whoever cannot move wins.
    pub misere: bool,
    /// The path of the file that holds exactly these rules, for the recipe.
    pub file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Setting {
    pub name: String,
    /// An expression.
    pub value: String,
}

/// A view reads only the fields that its `Offer` lists as controls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Question {
    pub view: View,
    /// A position or a sum, with ranges for a table, a formula or a chart of decisions. A distribution takes
    /// several, with `;` between them. Empty for the rules' `start`.
    pub position: String,
    /// As in `p=0.4..=0.6 by 0.1`. There can be two, with `;` between them.
    pub sweep: String,
    /// What is tabulated, guessed or played for.
    pub of: Quantity,
    pub accuracy: Accuracy,
    /// The player to move wants the figure small.
    pub minimise: bool,
    /// For play that never ends: the state for each visit to which an expectation is given. Empty for the total.
    pub per: String,
    /// The user's own formula, to be proved or refuted in place of a guess.
    pub formula: String,
    /// For the view `play`.
    pub play: Playing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// It gives a `winner` answer.
    #[default]
    Winner,
    /// It gives a `figure` answer.
    Odds,
    /// It gives a `figure` answer.
    Expect,
    /// It gives a `distribution` answer.
    Distribution,
    /// It gives a `table` answer.
    Table,
    /// It gives a `table` answer, whose axes are params.
    Sweep,
    /// It gives a `table` answer, whose cells are decisions.
    Decisions,
    /// It gives a `formula` answer.
    Formula,
    /// It gives a `play` answer.
    Play,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    /// Grundy values, or winners where there are none.
    #[default]
    Grundy,
    Winner,
    Odds,
    Expect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Accuracy {
    /// Decimals first, and then fractions if those take only a few seconds.
    #[default]
    Auto,
    Exact,
    Decimal,
    /// Modulo 998244353, for one position's odds or expectation.
    Residue,
}

/// A game in progress. The same value always gives the same game, so to undo is to drop the last move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Playing {
    /// The user's side. The solver has the other.
    pub user: Seat,
    /// It decides every roll. The page picks a new one for each game.
    pub seed: u32,
    /// The `number` of each `Move` that the user has made, and `"0"` for each roll that the user was asked for.
    pub moves: Vec<String>,
    /// The number of the first move to list, where there are more than a page. Empty for 0.
    pub from: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    #[default]
    First,
    Second,
    /// Two people play each other, or one explores.
    Both,
}
