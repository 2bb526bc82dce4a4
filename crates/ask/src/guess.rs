//! A formula for the values of some ranges of positions.

use gunbai_game::amount::gcd;
use gunbai_game::{Budget, Game as _, Play};
use gunbai_guess::{Formula, Oracle, Patience, Refuted, Table as Rows, clues, guess_with};
use gunbai_impartial::{Quantity, Table};
use gunbai_rules::Query;

use crate::error::Error;
use crate::question::{Ask, Case, Question};
use crate::ranges::Ranges;
use crate::sampler::{Sampler, numbers};

/// The most positions that go into proving a formula.
const LONGEST_PROOF: i64 = 1 << 21;

/// Asks for a [`Conjecture`].
#[derive(Clone, Debug)]
pub struct Guess {
    /// A position with ranges in it, such as `heap(0..=60, 1..=12)`.
    pub positions: String,
    /// What it means to have no move.
    pub play: Play,
    /// Whether to look for a condition on the winner, even where there are Grundy values.
    pub winner: bool,
}

/// A formula, or what was seen in place of one.
#[derive(Clone, Debug)]
pub struct Conjecture {
    /// The formula, if there is one, and how sure it is.
    pub finding: Finding,
    /// How many positions were solved. A formula agrees with all of them.
    pub agreeing: u64,
    /// The greatest value of each range among those.
    pub reach: Vec<i64>,
    /// The positions, as in `heap(n, k)`.
    pub pattern: String,
    /// The ranges themselves.
    pub rows: Rows,
    /// Whether some positions are drawn. Where a condition is false, it is then a loss or a draw.
    pub has_draws: bool,
}

/// A formula is the shortest that was found, in the ranges' names. A condition is true where the player
/// to move wins.
#[derive(Clone, Debug)]
pub enum Finding {
    /// It holds from its range's start on for ever, by a proved period.
    Proved(Formula),
    /// It agrees with every position that was tested.
    Guessed {
        /// The formula.
        formula: Formula,
        /// A reason to doubt it at larger positions, if one is known.
        caveat: Option<String>,
    },
    /// No formula was found.
    Nothing {
        /// Sentences on what was seen.
        clues: Vec<String>,
    },
}

/// What the game's period says of a formula.
enum Judgement {
    Holds,
    FailsAt(i64),
}

impl Guess {
    /// For Grundy values, or else for the winner, in normal play.
    pub fn new(positions: &str) -> Self {
        Self { positions: positions.into(), play: Play::Normal, winner: false }
    }
}

impl Question for Guess {
    type Answer = Conjecture;
}

impl Ask<Conjecture> for Guess {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        gunbai_rules::Question::Ranges(&self.positions, None)
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_steps(&self) -> bool {
        true
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Conjecture, Error> {
        let mut sampler = Sampler::new(solver, query, self.winner, budget)?;
        let outcome = guess_with(&sampler.table.clone(), &mut sampler, Patience::Full);
        let finding = match outcome.formula {
            None => Finding::nothing(outcome.refuted.map(place_of), &sampler.table),
            Some(formula) => match judge(&formula, &mut sampler, query) {
                Some(Judgement::Holds) => Finding::Proved(formula),
                Some(Judgement::FailsAt(n)) => {
                    Finding::nothing(Some((formula, vec![n])), &sampler.table)
                }
                None => Finding::Guessed { formula, caveat: sampler.caveat() },
            },
        };
        budget.check()?;
        let Sampler { table: rows, reach, has_draws, .. } = sampler;
        let (agreeing, pattern) = (outcome.rows, query.pattern().into());
        Ok(Conjecture { finding, agreeing, reach, pattern, rows, has_draws })
    }
}

impl Conjecture {
    /// For a table of any origin. A quarter of it is kept back for the test.
    pub fn of_rows(rows: Rows, budget: &Budget) -> Result<Self, Error> {
        struct Watch<'a>(&'a Budget);

        impl Oracle for Watch<'_> {
            fn further(&mut self) -> Option<Rows> {
                None
            }

            fn is_stopped(&self) -> bool {
                self.0.check().is_err()
            }
        }

        let outcome = guess_with(&rows, &mut Watch(budget), Patience::Full);
        budget.check()?;
        let finding = match outcome.formula {
            Some(formula) => Finding::Guessed { formula, caveat: None },
            None => Finding::nothing(outcome.refuted.map(place_of), &rows),
        };
        let (agreeing, reach) = (outcome.rows, reach_of(&rows));
        Ok(Self { finding, agreeing, reach, pattern: String::new(), rows, has_draws: false })
    }
}

impl Finding {
    /// `refuted` is a formula that was tried, and where it fails.
    fn nothing(refuted: Option<(Formula, Vec<i64>)>, rows: &Rows) -> Self {
        let refuted = refuted.map(|(formula, arguments)| {
            let place = assignments(formula.names(), &arguments);
            format!("`{formula}` fits the smaller positions, but fails at {place}.")
        });
        Self::Nothing { clues: refuted.into_iter().chain(clues(rows)).collect() }
    }
}

fn place_of(Refuted { formula, arguments, .. }: Refuted) -> (Formula, Vec<i64>) {
    (formula, arguments)
}

pub fn reach_of(rows: &Rows) -> Vec<i64> {
    let greatest = |at: usize| rows.rows().map(|(arguments, _)| arguments[at]).max().unwrap_or(0);
    (0..rows.names().len()).map(greatest).collect()
}

/// As in `n = 3, k = 5`.
pub fn assignments(names: &[String], values: &[i64]) -> String {
    let each = names.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
    each.collect::<Vec<_>>().join(", ")
}

/// If both the game and the formula repeat, and they agree until both have done so, they always do.
/// A formula whose form shows no period can still fail within the game's.
fn judge(formula: &Formula, sampler: &mut Sampler, query: &Query) -> Option<Judgement> {
    (formula.names().len() == 1).then_some(())?;
    let (own_start, own_length) = formula.period().unwrap_or((0, 2));
    let first = sampler
        .table
        .rows()
        .next()
        .map(|(arguments, _)| arguments[0])
        .filter(|&first| first >= 0)?;
    let solver = &mut *sampler.solver;
    let [mut position, mut next] = [Vec::new(), Vec::new()];
    query.locate(solver.game_mut(), &[first], &mut position).ok()?;
    query.locate(solver.game_mut(), &[first + 1], &mut next).ok()?;
    // In a box, the range is one integer of the position, and nothing else depends on it.
    let axis = (0..solver.game().width())
        .filter(|_| query.is_box())
        .find(|&at| position[at] != next[at])?;
    let quantity = if formula.is_condition() { Quantity::Winner } else { Quantity::Grundy };
    let period = solver
        .period_of_sum(&[&position])
        .or_else(|| solver.period_along(quantity, &position, axis, LONGEST_PROOF))?;
    let length = (own_length / gcd(own_length as u64, period.length) as i64)
        .checked_mul(period.length as i64)?;
    let end = first.max(own_start).max(period.start as i64).checked_add(length)?;
    let count = Some(end - first).filter(|&count| count <= LONGEST_PROOF)?;

    let sum = |at: u64, parts: &mut Vec<i64>| {
        parts.clone_from(&position);
        parts[axis] = first + at as i64;
    };
    let values = numbers(match solver.values(count as u64, &sum).ok()? {
        values if formula.is_condition() => Table::Winners(values.into_winners()),
        Table::Winners(_) => return None,
        values => values,
    });
    match values.into_iter().zip(first..).find(|&(value, n)| formula.value(&[n]) != Some(value)) {
        Some((_, n)) => Some(Judgement::FailsAt(n)),
        None => formula.period().map(|_| Judgement::Holds),
    }
}
