//! A decision, named shortly enough for a chart.

use gunbai_chance::{Decision, Menu, Solver, Target};
use gunbai_game::{Game, Turn, WrittenOffer};

use crate::evaluate::as_statement;

/// Menus that lead to one another in a circle are followed no further than this.
pub const DEEPEST_MENU: usize = 8;

/// The best decision at a position. Where it only opens a further menu, which is another state with
/// the same arguments, the best decision there counts.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Choice {
    /// What tells it from the others, such as `hit` or `bet 5`.
    pub name: String,
    /// As the rules would offer it. Those of further menus follow after `; `.
    pub statement: String,
    /// The names of the other decisions that are exactly as good.
    pub tied_with: Vec<String>,
    /// What this decision, and then each of those, adds to every argument. It is `None` unless that tells them from
    /// the others, as it does where a state of ints leads to itself.
    #[serde(skip)]
    pub shifts: Option<Vec<Vec<i64>>>,
}

impl Choice {
    pub(super) fn at(solver: &Solver, start: usize) -> Option<Self> {
        let (game, mut line) = (solver.game(), solver.best_line(start).take(DEEPEST_MENU));
        let mut menu = line.next()?;
        let (mut statement, mut tied_with) = (as_statement(game, &menu.best), Vec::new());
        let decisions = [&menu.best].into_iter().chain(&menu.tied);
        let shifts = decisions.map(|decision| shift(game, decision, &menu.all)).collect();
        loop {
            let Menu { best, tied, all } = &menu;
            tied_with.extend(tied.iter().map(|decision| name(game, decision, all)));
            match line.next().filter(|next| opens_menu(game, best) && next.all.len() > 1) {
                Some(next) => menu = next,
                None => break,
            }
            statement += &format!("; {}", as_statement(game, &menu.best));
        }
        let name = name(game, &menu.best, &menu.all);
        tied_with.retain(|other| *other != name);
        tied_with.dedup();
        Some(Self { name, statement, tied_with, shifts })
    }
}

fn opens_menu(game: &dyn Game, decision: &Decision) -> bool {
    let Target::Position(target, Turn::Stays) = decision.target else { return false };
    let [from, to] = [decision.position, target].map(|position| words(&game.describe(position)));
    decision.score.is_zero() && !game.is_partway(target) && from[0] != to[0] && from[1..] == to[1..]
}

fn shift(game: &dyn Game, decision: &Decision, all: &[Decision]) -> Option<Vec<i64>> {
    let Target::Position(target, _) = decision.target else { return None };
    let is_rival = |other: &Decision| {
        matches!(other.target, Target::Position(own, _) if own == target)
            && (other.target, &other.score) != (decision.target, &decision.score)
    };
    let [from, to] = [decision.position, target].map(|position| words(&game.describe(position)));
    if from[0] != to[0] || all.iter().any(is_rival) {
        return None;
    }
    let gain =
        |(old, new): (&String, &String)| new.parse::<i64>().ok()?.checked_sub(old.parse().ok()?);
    from.iter().zip(&to).skip(1).map(gain).collect()
}

/// A position's state, and then its arguments.
fn words(text: &str) -> Vec<String> {
    let call = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let Some((state, arguments)) = call.filter(|(state, _)| !state.contains(' ')) else {
        return vec![text.into()];
    };
    let (mut depth, mut is_quoted) = (0, false);
    let is_separator = |c: char| {
        is_quoted ^= c == '"';
        depth +=
            i32::from("[(".contains(c) && !is_quoted) - i32::from("])".contains(c) && !is_quoted);
        c == ',' && depth == 0 && !is_quoted
    };
    [state]
        .into_iter()
        .chain(arguments.split(is_separator))
        .map(|word| word.trim().into())
        .collect()
}

/// The target's state, with those of its arguments in which the decisions for that state differ.
fn name(game: &dyn Game, best: &Decision, all: &[Decision]) -> String {
    let parts = |decision: &Decision| {
        let plain =
            |target, turn| WrittenOffer { turn, target, score: Some(decision.score.to_string()) };
        let WrittenOffer { turn, target, score } = match decision.target {
            Target::Position(position, turn) => {
                game.written_offer(position).unwrap_or_else(|| plain(game.describe(position), turn))
            }
            Target::End(ending) => plain(ending.to_string(), Turn::Stays),
        };
        let mut parts = words(&target);
        parts.extend([
            if turn == Turn::Passes { "pass" } else { "stay" }.into(),
            format!("for {}", score.as_deref().unwrap_or("0")),
        ]);
        parts
    };
    let (own, mut rivals) = (parts(best), Vec::from_iter(all.iter().map(parts)));
    rivals.retain(|rival| rival[0] == own[0] && *rival != own);
    let mut name = own[0].clone();
    for (at, part) in own.iter().enumerate().skip(1) {
        let count = rivals.len();
        rivals.retain(|rival| rival.get(at) == Some(part));
        if rivals.len() < count {
            name += &format!(" {part}");
        }
    }
    name
}
