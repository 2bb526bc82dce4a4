//! Positions that are out of reach: why no period answers them, and guessing in its place.

mod family;
mod guesses;

use gunbai_game::shifts::Obstacle;
use gunbai_game::{Budget, Limits, Play};
use gunbai_guess::Formula;
use gunbai_impartial::{Solver, Winner};
use gunbai_rules::Instance;

use self::family::families;
pub use self::guesses::Guesses;
use self::guesses::Outlook;
use crate::error::Error;
use crate::question::{Ask, Case, Question, with_parts, within};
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

/// What guessed formulas say of a position. It is not proved, and has no moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessedSolution {
    /// As in a [`Solution`].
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

    fn answer(&self, Case { solver, query, budget, guesses }: Case) -> Result<Attempt, Error> {
        with_parts(solver, query, |solver, parts| {
            let solve =
                |solver: &mut Solver<Instance>| self.0.solve(solver, parts).map(Attempt::Solved);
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
        })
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

/// The name of the argument that is the integer at `index` of a position.
pub fn name_of(game: &Instance, position: &[i64], index: usize) -> Option<String> {
    let arguments = game.arguments(position).1;
    let argument =
        arguments.iter().find(|argument| argument.index == index && argument.items.is_none())?;
    Some(argument.name.into())
}

/// Why no period was proved for a far part.
pub fn obstacle(solver: &mut Solver<Instance>, parts: &[&[i64]]) -> Option<String> {
    let (part, axis, obstacle) = solver.obstacle(parts)?;
    let reason = match obstacle {
        Obstacle::Rule(line) => format!(
            "line {} stands in the way: moves may lower it only by bounded steps, and may depend on it only near 0",
            line?
        ),
        Obstacle::LateChange(line, size) => {
            format!(
                "line {} stands in the way: its moves do not settle until that is {size}, which is too far to search",
                line?
            )
        }
        Obstacle::ManyTracks => "the other arguments take too many values".into(),
        Obstacle::Cycle => "play can come back to a position".into(),
        Obstacle::Sum => "a sum needs Grundy values for that".into(),
        Obstacle::NoRepeat(size) => format!("the values have not repeated by {size}"),
    };
    Some(format!(
        "no period in `{}` is proved, since {reason}",
        name_of(solver.game(), part, axis)?
    ))
}
