//! Testing a formula that the user has in mind.

use gunbai_game::{Budget, Game as _, Play};
use gunbai_guess::{Oracle, Table as Rows};
use gunbai_rules::{Instance, Query};

use crate::error::Error;
use crate::guess::{assignments, reach_of};
use crate::question::{Ask, Case, Question};
use crate::sampler::Sampler;
use crate::source::Source;

/// Asks for a [`Verdict`].
#[derive(Clone, Debug)]
pub struct Check {
    /// A position with ranges in it, such as `heap(0..=60, 1..=12)`.
    pub positions: String,
    /// An expression of the rule language, in the arguments' names: the Grundy value, or a condition
    /// that is true where the player to move wins.
    pub formula: String,
    /// What it means to have no move.
    pub play: Play,
}

/// Whether a formula holds in the ranges, and as far beyond them as a few seconds' worth of steps allow. That
/// it holds there is no proof.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The smallest position where it fails, by the sum of the ranges' values.
    pub counterexample: Option<Counterexample>,
    /// How many positions were solved.
    pub tested: u64,
    /// The ranges' names.
    pub names: Vec<String>,
    /// The greatest value of each range among those positions.
    pub reach: Vec<i64>,
    /// Whether the formula is a condition. Its values are then 1 and 0.
    pub is_condition: bool,
    /// If it holds: a reason to doubt it at larger positions, if one is known.
    pub caveat: Option<String>,
}

/// A position where a formula is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// As the rules write it.
    pub position: String,
    /// The ranges' values there.
    pub arguments: Vec<i64>,
    /// The true value.
    pub value: i64,
    /// The formula's, or why it has none.
    pub claimed: Result<i64, String>,
}

impl Check {
    /// In normal play.
    pub fn new(positions: &str, formula: &str) -> Self {
        Self { positions: positions.into(), formula: formula.into(), play: Play::Normal }
    }
}

impl Question for Check {
    type Answer = Verdict;
}

impl Ask<Verdict> for Check {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        gunbai_rules::Question::Ranges(&self.positions, Some(&self.formula))
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_steps(&self) -> bool {
        true
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Verdict, Error> {
        let mut sampler = Sampler::new(solver, query, is_condition(query), budget)?;
        let mut verdict = Verdict::new(&sampler.table, query)?;
        let mut next = Some(sampler.table.clone());
        while let Some(rows) = next {
            verdict.test(sampler.solver.game_mut(), query, &rows, budget)?;
            next = verdict.counterexample.is_none().then(|| sampler.further()).flatten();
        }
        budget.check()?;
        if let Some(Counterexample { position, arguments, .. }) = &mut verdict.counterexample {
            let (width, game) = (sampler.solver.game().width(), sampler.solver.game_mut());
            let parts: Vec<Vec<i64>> =
                game.parts_at(query, arguments)?.chunks(width).map(Into::into).collect();
            *position = game.describe_sum(&parts);
        }
        let caveat = sampler.caveat().filter(|_| verdict.counterexample.is_none());
        Ok(Verdict { reach: sampler.reach, caveat, ..verdict })
    }
}

fn is_condition(query: &Query) -> bool {
    query.layout().is_condition == Some(true)
}

impl Verdict {
    /// For a table of any origin, whose names must be those of the rule language.
    pub fn of_rows(rows: &Rows, formula: &str, budget: &Budget) -> Result<Self, Error> {
        let names = rows.names();
        let rules = Source::new("the table", format!("state row({}) {{}}", names.join(", ")))
            .check(budget)?;
        let positions = format!("row({})", vec!["0..1"; names.len()].join(", "));
        let query =
            rules.query(gunbai_rules::Question::Ranges(&positions, Some(formula)), budget)?;
        let mut verdict = Self::new(rows, &query)?;
        verdict.test(&mut Instance::new(&query, budget.clone()), &query, rows, budget)?;
        Ok(verdict)
    }

    fn new(rows: &Rows, query: &Query) -> Result<Self, Error> {
        if rows.is_condition() && !is_condition(query) {
            return Err(Error::new(
                "there are only winners here, so the formula must be a condition, such as `n % 3 != 0`",
            ));
        }
        if rows.rows().len() == 0 {
            return Err(Error::new("the ranges are empty, so there is nothing to test"));
        }
        let (names, reach) = (rows.names().to_vec(), reach_of(rows));
        Ok(Self {
            counterexample: None,
            tested: 0,
            names,
            reach,
            is_condition: is_condition(query),
            caveat: None,
        })
    }

    fn test(
        &mut self,
        game: &mut Instance,
        query: &Query,
        rows: &Rows,
        budget: &Budget,
    ) -> Result<(), Error> {
        for (arguments, value) in rows.rows() {
            budget.check()?;
            self.tested += 1;
            if self
                .counterexample
                .as_ref()
                .is_some_and(|found| Rows::size_of(&found.arguments) < Rows::size_of(arguments))
            {
                continue;
            }
            let value = if self.is_condition { (value != 0).into() } else { value };
            let claimed = match game.formula_at(query, arguments).map_err(Error::from) {
                Ok(claimed) => Ok(claimed),
                Err(error) => match error.fault() {
                    Some(fault) => Err(fault.message().into()),
                    None => return Err(error),
                },
            };
            if claimed != Ok(value) {
                let (position, arguments) =
                    (assignments(&self.names, arguments), arguments.to_vec());
                self.counterexample = Some(Counterexample { position, arguments, value, claimed });
            }
        }
        Ok(())
    }
}
