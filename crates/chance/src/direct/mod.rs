//! A game without cycles needs no stored graph: each position is evaluated as it is explored.
//!
//! It declines at a cycle, at any fault of the rules, and where its kind of number will not do. The
//! graph then takes over, and gives the answer or the error.

mod alignment;
mod blocks;
mod flag;
mod locality;
mod memory;
mod numbers;
mod routine;
mod schedule;
mod search;
mod sides;
mod tally;
mod turn;
mod walk;

use std::time::Duration;

use gunbai_game::amount::Amount;
use gunbai_game::record::Target;
use gunbai_game::{Budget, Ending, Error, Game, Limit, MAX_WIDTH, Offer, Ratio, Turn};

use self::locality::Lesson;
pub use self::numbers::{Balls, Integers, Numbers, Residues};
use self::search::Search;
use crate::answer::Decision;
use crate::error::SolveError;
use crate::objective::Objective;

pub struct Task<'a> {
    pub game: &'a mut dyn Game,
    pub width: usize,
    pub objective: Objective,
    pub budget: &'a Budget,
    /// If given, it declines once only this much time or half of the memory is left.
    pub reserve: Option<Duration>,
    /// Whether the leading digits of a value matter, however small it is.
    pub wants_digits: bool,
}

pub struct Found<V> {
    /// For each start, as the player to move there sees it.
    pub values: Vec<V>,
    /// At the first start.
    pub best: Option<Best>,
}

/// A decision of the starting player.
pub struct Best {
    /// A position, or else an ending.
    pub target: Result<Vec<i64>, Ending>,
    pub turn: Turn,
    pub score: Ratio,
}

impl From<Decision<'_>> for Best {
    fn from(Decision { target, score, .. }: Decision) -> Self {
        match target {
            crate::Target::Position(position, turn) => {
                Self { target: Ok(position.into()), turn, score }
            }
            crate::Target::End(ending) => Self { target: Err(ending), turn: Turn::Stays, score },
        }
    }
}

enum Halt {
    Declined,
    /// It is worth starting again, and forgetting what this says.
    Learnt(Box<Lesson>),
    /// The players cannot share their positions.
    Unshared,
    /// Time or memory ran out at this position.
    Limit(Box<(Limit, Vec<i64>)>),
}

impl Halt {
    #[cold]
    fn at(error: Error, position: &[i64]) -> Self {
        match error {
            // The graph can still give bounds from as many positions as are allowed.
            Error::Limit(Limit::States) => Self::Declined,
            Error::Limit(limit) => Self::Limit(Box::new((limit, position.into()))),
            _ => Self::Declined,
        }
    }
}

/// `None` if it declines.
pub fn evaluate<A: Numbers>(
    mut task: Task,
    numbers: &A,
    starts: &[Vec<i64>],
) -> Result<Option<Found<A::Value>>, SolveError> {
    let attempt = match task.width {
        1 => attempt::<A, 1>,
        2 => attempt::<A, 2>,
        3 => attempt::<A, 3>,
        4 => attempt::<A, 4>,
        5 | 6 => attempt::<A, 6>,
        7 | 8 => attempt::<A, 8>,
        _ => attempt::<A, MAX_WIDTH>,
    };
    let (mut lesson, mut are_apart) = (None, false);
    loop {
        match attempt(&mut task, numbers, are_apart, starts, lesson.as_deref()) {
            Ok(found) => return Ok(Some(found)),
            Err(Halt::Unshared) => (lesson, are_apart) = (None, true),
            Err(Halt::Declined) => return Ok(None),
            Err(Halt::Learnt(learnt)) => lesson = Some(learnt),
            Err(Halt::Limit(reached)) => {
                let (limit, position) = *reached;
                return Err(SolveError {
                    cause: limit.into(),
                    play: vec![task.game.describe(&position)],
                });
            }
        }
    }
}

fn attempt<A: Numbers, const N: usize>(
    task: &mut Task,
    numbers: &A,
    are_apart: bool,
    starts: &[Vec<i64>],
    lesson: Option<&Lesson>,
) -> Result<Found<A::Value>, Halt> {
    let (objective, mut offer) = (task.objective, Offer::new(task.width));
    let wants_digits = task.wants_digits;
    for start in starts.iter().take(1) {
        task.game.expand(start, &mut offer).map_err(|error| Halt::at(error, start))?;
    }
    let mut search = Search::<A, N>::new(task, numbers, are_apart, lesson);
    let values: Vec<_> =
        starts.iter().map(|start| search.value(start, false)).collect::<Result<_, _>>()?;

    let (mut best, mut position) = (None::<(A::Value, Best)>, Vec::new());
    for branch in offer.branches().filter(|branch| branch.amounts().0.is_none()) {
        let score = branch.amounts().1.filter(|_| objective.counts_scores).unwrap_or(&Amount::ZERO);
        for index in 0..branch.count() {
            branch.target(index, &mut position);
            let target = branch.ending().map_or(Target::Position(&position), Target::End);
            let worth = search.worth(target, branch.turn(), score)?;
            let compared = best
                .as_ref()
                .map(|&(known, _)| numbers.better(known, worth, objective.is_minimised));
            if compared.unwrap_or(Some((worth, true))).ok_or(Halt::Declined)?.1 {
                let target = branch.ending().map_or_else(|| Ok(position.clone()), Err);
                best = Some((worth, Best { target, turn: branch.turn(), score: score.ratio() }));
            }
        }
    }
    let lacks_digits =
        wants_digits && search.sides.has_complements() && !values.iter().all(A::has_digits);
    if lacks_digits || search.sides.are_confused() {
        return Err(Halt::Unshared);
    }
    Ok(Found { values, best: best.map(|(_, best)| best) })
}
