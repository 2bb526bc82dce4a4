//! Positions that neither a search nor a period reaches. A proved formula answers them or, if the user asks, a
//! guessed one.

mod distance;
mod family;
mod guessed;
mod guesses;
mod moves;
mod proved;
mod theorems;

use gunbai_game::{Budget, Limits, Play};
use gunbai_impartial::Solver;
use gunbai_rules::Instance;

pub use self::family::Family;
use self::family::families;
pub use self::guessed::{Guessed, GuessedSolution};
pub use self::guesses::Guesses;
use self::guesses::Outlook;
pub use self::proved::{MISERE_SUM, Proofs, Request};
pub use self::theorems::{Proved, Wanted};
use crate::error::Error;
use crate::question::{Ask, Case, Question, with_parts};
use crate::share::within;
use crate::solve::{Solution, Solve};

/// A position that takes more than this, about half a second, is out of reach.
const FIRST_TRY_STEPS: u64 = 500_000_000;
/// If nothing can be guessed either, a vast one gets this much more.
const LAST_TRY_STEPS: u64 = 5 * FIRST_TRY_STEPS;
const VAST_POSITIONS: f64 = 4e9;

/// Asks for an [`Attempt`]: a position that is out of reach is answered from a formula that is guessed
/// on small ones.
#[derive(Clone, Debug)]
pub struct SolveOrGuess(pub Solve);

/// A solution, or only a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// The position was within reach.
    Solved(Solution),
    /// It was not.
    Guessed(GuessedSolution),
}

impl Question for SolveOrGuess {
    type Answer = Attempt;
}

impl Ask<Attempt> for SolveOrGuess {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        self.0.subject()
    }

    fn play(&self) -> Play {
        self.0.play
    }

    fn counts_steps(&self) -> bool {
        true
    }

    fn answer(&self, Case { solver, query, budget, guesses, .. }: Case) -> Result<Attempt, Error> {
        with_parts(solver, query, |solver, parts| {
            let mut proofs = std::mem::take(&mut guesses.proofs);
            let unproved = |solver: &mut Solver<Instance>| {
                self.search_or_guess(solver, parts, guesses, budget)
            };
            let answer = proofs.solve(
                solver,
                Request { may_guess: true, ..self.0.request(parts, budget) },
                unproved,
                Attempt::Solved,
            );
            guesses.proofs = proofs;
            answer
        })
    }
}

impl SolveOrGuess {
    fn search_or_guess(
        &self,
        solver: &mut Solver<Instance>,
        parts: &[&[i64]],
        guesses: &mut Guesses,
        budget: &Budget,
    ) -> Result<Attempt, Error> {
        let solve =
            |solver: &mut Solver<Instance>| self.0.search(solver, parts).map(Attempt::Solved);
        match guesses.outlook(solver.game(), parts) {
            Outlook::Solved => return solve(solver),
            Outlook::OutOfReach => {}
            Outlook::Unknown => {
                match within(solver, budget, FIRST_TRY_STEPS, |solver, _| solve(solver)) {
                    Err(error) if error.limit().is_some() => {
                        guesses.note_failure(solver.game(), parts);
                        solver.forget();
                    }
                    answer => {
                        guesses.note_success(parts);
                        return answer;
                    }
                }
            }
        }
        match guesses.answer(solver, parts, budget)? {
            Ok(guess) => Ok(Attempt::Guessed(guess)),
            Err(reason) => {
                let Limits { time, states, .. } = budget.limits();
                let is_bounded = time.is_some() || states.is_some();
                let answer = match is_bounded || !is_vast(solver.game(), parts) {
                    true => solve(solver),
                    false => last_try(solver, budget, solve),
                };
                let answer = answer.map_err(|error| error.with_note(Some(reason)))?;
                guesses.note_success(parts);
                Ok(answer)
            }
        }
    }
}

/// Whether the smaller positions of some part are more than any memory holds. Play may yet reach few of
/// them.
fn is_vast(game: &Instance, parts: &[&[i64]]) -> bool {
    let count = |values: Vec<i64>| values.iter().map(|&value| value as f64).product::<f64>();
    families(game, parts).into_iter().flatten().any(|(_, values)| count(values) > VAST_POSITIONS)
}

/// Whoever asks for a guess does not want to wait until the memory is full.
fn last_try(
    solver: &mut Solver<Instance>,
    budget: &Budget,
    solve: impl Fn(&mut Solver<Instance>) -> Result<Attempt, Error>,
) -> Result<Attempt, Error> {
    let answer = within(solver, budget, LAST_TRY_STEPS, |solver, _| solve(solver));
    budget.check()?;
    answer.map_err(|error| match error.limit() {
        Some(_) => Error::out_of_reach(
            "the position is out of reach; with a time limit, the search goes on until then",
        ),
        None => error,
    })
}
