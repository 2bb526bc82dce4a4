//! What an engine says before any question: the examples, and what suits some rules.

use serde::Serialize;
use ts_rs::TS;

use super::{Program, Quantity, Question, View};

#[derive(Debug, Serialize, TS)]
pub struct Library {
    /// Of gunbai.
    pub version: String,
    /// The page opens on the first.
    pub examples: Vec<Example>,
    pub keywords: Vec<String>,
    /// The built-in functions.
    pub functions: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Example {
    /// As in `gamblers-ruin`.
    pub name: String,
    pub english: String,
    pub japanese: String,
    pub genre: Genre,
    pub program: Program,
    /// Whether its score is a cost.
    pub minimise: bool,
    /// For some views, better positions than would be suggested.
    pub charts: Vec<(View, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Genre {
    Dice,
    WithoutChance,
    Chance,
}

#[derive(Debug, Serialize, TS)]
pub struct Outline {
    pub genre: Genre,
    pub params: Vec<Param>,
    /// For completion.
    pub names: Vec<Declared>,
    /// Whether the rules have `input` lines.
    pub reads_input: bool,
    /// Whether `Program.misere` makes sense.
    pub has_misere: bool,
    /// The rules' `start`, as they write it, to show in an empty field for the position.
    pub start: Option<String>,
    /// Sentences in English on what is allowed, but seldom meant.
    pub warnings: Vec<String>,
    /// The views that suit the rules. The first is the one to open.
    pub offers: Vec<Offer>,
}

#[derive(Debug, Serialize, TS)]
pub struct Param {
    pub name: String,
    /// As the rules write it, whatever the settings are.
    pub value: String,
    /// If that is a plain number.
    pub slider: Option<Slider>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

#[derive(Debug, Serialize, TS)]
pub struct Declared {
    pub name: String,
    /// Those of a state or a helper.
    pub arguments: Option<Vec<String>>,
    pub is_state: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Offer {
    /// What to ask until the user changes a field.
    pub question: Question,
    /// The fields that the user can change.
    pub controls: Vec<Control>,
    /// The choices for `of`, if that is a control.
    pub quantities: Vec<Quantity>,
}

/// A field of a `Question`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Position,
    Sweep,
    Of,
    Accuracy,
    Minimise,
    Per,
    Formula,
}
