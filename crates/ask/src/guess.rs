//! A formula for the values of some ranges of positions.

use gunbai_game::amount::gcd;
use gunbai_game::{Budget, Game as _, Play};
use gunbai_guess::{Formula, Oracle, Outcome, Patience, Refuted, Table as Rows, clues, guess_with};
use gunbai_impartial::Table;
use gunbai_rules::Query;

use crate::error::Error;
use crate::question::{Ask, Case, Question};
use crate::ranges::Ranges;
use crate::sampler::{Sampler, numbers};

/// The most positions that go into proving a formula.
const LONGEST_PROOF: i64 = 1 << 21;

/// Asks for a [`Conjecture`].
#[derive(Clone, Debug)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Conjecture {
    /// The shortest that was found, in the ranges' names. A condition is true where the player to
    /// move wins.
    pub formula: Option<Formula>,
    /// How many positions were solved. A formula agrees with all of them.
    pub agreeing: u64,
    /// The greatest value of each range among those.
    pub reach: Vec<i64>,
    /// Whether the formula holds from its range's start on for ever, by a proved period.
    pub is_proved: bool,
    /// If there is no formula, sentences on what was seen.
    pub clues: Vec<String>,
    /// A reason to doubt the formula at larger positions, if one is known.
    pub caveat: Option<String>,
    /// The positions, as in `heap(n, k)`.
    #[doc(hidden)]
    pub pattern: String,
    /// The ranges themselves.
    #[doc(hidden)]
    pub rows: Rows,
    #[doc(hidden)]
    pub has_draws: bool,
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

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Conjecture, Error> {
        let mut sampler = Sampler::new(solver, query, self.winner, budget)?;
        let outcome = guess_with(&sampler.table.clone(), &mut sampler, Patience::Full);
        let is_proved = outcome
            .formula
            .as_ref()
            .is_some_and(|formula| is_proved(formula, &mut sampler, query) == Some(true));
        budget.check()?;
        let caveat = sampler.caveat().filter(|_| outcome.formula.is_some() && !is_proved);
        let Sampler { table, reach, has_draws, .. } = sampler;
        let pattern = query.pattern().into();
        Ok(Conjecture {
            is_proved,
            caveat,
            reach,
            pattern,
            has_draws,
            ..Conjecture::new(outcome, table)
        })
    }
}

impl Conjecture {
    /// For a table of any origin. A quarter of it is kept back for the test.
    #[doc(hidden)]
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
        Ok(Self::new(outcome, rows))
    }

    fn new(outcome: Outcome, rows: Rows) -> Self {
        let mut found = Vec::new();
        if outcome.formula.is_none() {
            found.extend(outcome.refuted.map(|Refuted { formula, arguments, .. }| {
                let place = assignments(formula.names(), &arguments);
                format!("`{formula}` fits the smaller positions, but fails at {place}.")
            }));
            found.extend(clues(&rows));
        }
        Self {
            formula: outcome.formula,
            agreeing: outcome.rows,
            reach: reach_of(&rows),
            is_proved: false,
            clues: found,
            caveat: None,
            pattern: String::new(),
            rows,
            has_draws: false,
        }
    }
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
fn is_proved(formula: &Formula, sampler: &mut Sampler, query: &Query) -> Option<bool> {
    let (own_start, own_length) = formula.period()?;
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
    let period = solver
        .period_of_sum(&[&position])
        .or_else(|| solver.period_along(&position, axis, LONGEST_PROOF))?;
    let length = (own_length / gcd(own_length as u64, period.length) as i64)
        .checked_mul(period.length as i64)?;
    let end = first.max(own_start).max(period.start as i64).checked_add(length)?;
    let count = Some(end - first).filter(|&count| count <= LONGEST_PROOF)?;

    let sum = |at: u64, parts: &mut Vec<i64>| {
        parts.clone_from(&position);
        parts[axis] = first + at as i64;
    };
    let values = numbers(match solver.values_independently(count as u64, &sum).ok()? {
        values if formula.is_condition() => Table::Winners(values.into_winners()),
        Table::Winners(_) => return None,
        values => values,
    });
    Some(values.into_iter().zip(first..).all(|(value, n)| formula.value(&[n]) == Some(value)))
}
