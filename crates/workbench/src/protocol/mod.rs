//! What the page and an engine say to each other, as JSON. The page's TypeScript types are generated from these.

mod answer;
mod outline;
mod play;
mod request;

use serde::Serialize;
use ts_rs::TS;

pub use self::answer::*;
pub use self::outline::*;
pub use self::play::*;
pub use self::request::*;

/// A request is met by any number of `progress` and `early`, and then by exactly one of the others.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Message {
    /// How many positions the search holds.
    Progress {
        #[ts(type = "number")]
        positions: u64,
        /// It comes once, before the work starts, since an engine that runs out of memory may say no more.
        recipe: Option<Recipe>,
    },
    /// The answer in bounds or decimals, to show while a closer one is sought.
    Early(Reply),
    Library(Library),
    Outline(Outline),
    Reply(Reply),
    Failure(Failure),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Reply {
    pub answer: Answer,
    pub scoring: Scoring,
    /// Sentences in English on what the question allows, but seldom means.
    pub warnings: Vec<String>,
    /// Sentences on what to keep in mind, in English.
    pub notes: Vec<String>,
    pub recipe: Recipe,
}

/// How the scores of an answer differ from one player's total. An answer without scores has neither.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Scoring {
    /// Whether the opponent's score is taken off.
    pub is_difference: bool,
    /// The state for each visit to which they are counted, in the long run.
    pub per: Option<String>,
}

/// How to get the same answer outside the workbench.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Recipe {
    /// For a POSIX shell.
    pub command: String,
    pub python: String,
    /// What the user must save for those to work.
    pub files: Vec<SavedFile>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SavedFile {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Serialize, TS)]
pub struct Failure {
    /// One line, in English.
    pub message: String,
    /// How to mend it, or what to try instead.
    pub hints: Vec<String>,
    /// The text that is at fault.
    pub place: Option<Place>,
    /// How play reaches the position at fault, which comes last.
    pub play: Vec<String>,
    /// The question is sound, and more time or memory might answer it.
    pub is_too_large: bool,
    /// Whether the search had gone below zero by then, as it does where a move has no guard.
    pub is_unguarded: bool,
    /// The limit that was reached, if one was.
    pub limit: Option<Limit>,
    pub recipe: Option<Recipe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Time,
    Memory,
}

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
pub struct Place {
    pub field: Field,
    /// From 1.
    pub line: usize,
    /// Code points of that line, from 0. The end is left out.
    pub from: usize,
    pub to: usize,
    /// Whose value it is in, if the field is `settings`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub param: Option<String>,
}

/// A text that the user types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Rules,
    Input,
    Settings,
    Position,
    Sweep,
    Formula,
}
