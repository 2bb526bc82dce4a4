//! What a file declares, and the words of the language, for an editor to show.

use gunbai_game::kernel::Features;

use crate::analysis::features;
use crate::rules::Rules;
use crate::syntax::tree::{Function, How, Item, Name, Stmt, StmtKind};
use crate::syntax::{ITEMS, RESERVED, YIELDING};
use crate::types::Type;

/// The words that have their meaning only where a statement or a position starts.
const OF_PLAY: [&str; 9] =
    ["chance", "choose", "end", "lose", "move", "nothing", "pass", "score", "win"];

/// What the text of some rules tells, before any is run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// In the order of the file.
    pub declarations: Vec<Declaration>,
    /// What follows `start`.
    pub start: Option<String>,
    /// Whether a state has a chance, a roll or a `goto`.
    pub has_chance: bool,
    /// Whether a state has a `move` or a `choose`.
    pub has_decisions: bool,
    /// Whether the turn can pass.
    pub has_opponent: bool,
    /// Whether a state says `score`.
    pub has_scores: bool,
    /// Whether a state says `outcome`.
    pub has_outcomes: bool,
    /// Whether a state says `win`, `lose`, `end` or `outcome`.
    pub has_endings: bool,
    /// Whether the player to move can win, and the rules seem to be about that.
    pub is_for_wins: bool,
    /// The line of a `score` that stands alone after a decision. It counts whichever is taken, which is seldom meant.
    pub stray_score: Option<u32>,
}

/// A name at the top level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// The name.
    pub name: String,
    /// What it stands for.
    pub role: Role,
}

/// What a [`Declaration`] declares. Each argument has its name, and whether it is an int.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// With the text of its value.
    Param(String),
    /// A `let`.
    Value,
    /// A part of the input.
    Input,
    /// A `fn`.
    Helper(Vec<(String, bool)>),
    /// A `state`.
    State(Vec<(String, bool)>),
}

impl Rules {
    /// What the text tells.
    pub fn outline(&self) -> Outline {
        let checked = &*self.checked;
        let text = |span| checked.sources.text(span).to_owned();
        let arguments = |function: &Function| {
            let argument = |(name, ty): &(Name, Type)| (name.text.clone(), *ty == Type::Int);
            function.params.iter().map(argument).collect()
        };
        let (mut declarations, mut start) = (Vec::new(), None);
        for item in &checked.file.items {
            let (name, role) = match item {
                Item::Value { name, is_param: true, value, .. } => {
                    (name, Role::Param(text(value.span)))
                }
                Item::Value { name, .. } => (name, Role::Value),
                Item::Input { name, .. } => (name, Role::Input),
                Item::Helper(helper) => (&helper.name, Role::Helper(arguments(helper))),
                Item::State(state) => (&state.name, Role::State(arguments(state))),
                Item::Start(position) => {
                    start = Some(text(position.span));
                    continue;
                }
            };
            declarations.push(Declaration { name: name.text.clone(), role });
        }
        let find_stray_score = || {
            checked.file.items.iter().find_map(|item| match item {
                Item::State(state) => stray_score(&state.body),
                _ => None,
            })
        };
        let find_features = || features(checked.module().states.iter());
        let Features { has_chance, has_decisions, has_passes, has_draws, .. } =
            checked.stack().run(find_features).unwrap_or_default();
        let (has_scores, has_outcomes) = (checked.mentions_score, self.mentions_outcome());
        Outline {
            declarations,
            start,
            has_chance,
            has_decisions,
            has_opponent: has_passes,
            has_scores,
            has_outcomes,
            has_endings: has_draws || has_outcomes || checked.mentions_winner,
            stray_score: checked.stack().run(find_stray_score).ok().flatten(),
            is_for_wins: !checked.is_hopeless
                && (checked.mentions_winner || !(has_scores || has_outcomes)),
        }
    }
}

fn stray_score(block: &[Stmt]) -> Option<u32> {
    let is_decision =
        |kind: &StmtKind| matches!(kind, StmtKind::Offer { how: How::Move | How::Choose, .. });
    let mut later = block.iter().skip_while(|statement| !is_decision(&statement.kind));
    let own = later.find(|statement| matches!(statement.kind, StmtKind::Score(_)));
    let within = |statement: &Stmt| match &statement.kind {
        StmtKind::If(_, then, otherwise) => stray_score(then).or_else(|| stray_score(otherwise)),
        StmtKind::For(_, _, body) | StmtKind::While(_, body) => stray_score(body),
        _ => None,
    };
    own.map(|statement| statement.line).or_else(|| block.iter().find_map(within))
}

/// Every keyword, in the order of the alphabet.
pub fn keywords() -> Vec<&'static str> {
    let mut words = [&RESERVED[..], &YIELDING, &ITEMS, &OF_PLAY].concat();
    words.sort_unstable();
    words.dedup();
    words
}

/// The names of the built-in functions.
pub fn built_in_functions() -> Vec<&'static str> {
    crate::check::builtins().collect()
}
