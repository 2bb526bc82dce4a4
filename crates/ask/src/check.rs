//! Testing a formula that the user has in mind.

use gunbai_game::{Budget, Game as _, Play};
use gunbai_guess::{Oracle, Table as Rows};
use gunbai_logic::Var;
use gunbai_rules::{Instance, Meaning, Query};

use crate::error::Error;
use crate::guess::{NO_RULES, assignments, note, reach_of};
use crate::proof::{Judge, Proof, Ruling, values_at};
use crate::question::{Ask, Case, Question};
use crate::sampler::Sampler;
use crate::source::Source;

/// The tests reach a failure whose arguments add up to less than this within a moment.
const NEAR_FAILURE: u128 = 1000;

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

/// Whether a formula holds. If it is neither proved nor refuted, it has been tested in the ranges, and as far
/// beyond them as a few seconds' worth of steps allow.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// A position where it fails. Of those that were solved, it is the smallest by the sum of the ranges' values.
    pub counterexample: Option<Counterexample>,
    /// The proof that it holds from the ranges' lower ends upward; or else why there is none.
    pub proof: Result<Proof, String>,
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
        let own = Own::new(sampler.solver.game(), query);
        verdict.test(sampler.solver.game_mut(), &own, &sampler.table, budget)?;
        let mut suspects = sampler.table.emptied();
        if verdict.counterexample.is_none() {
            let translate = |game: &Instance, vars: &_| game.translate_own_formula(query, vars);
            let mut judge = Judge::new(sampler.solver.game(), query, self.play, budget)?;
            verdict.proof = match judge.rule(translate, verdict.is_condition, true) {
                Ruling::Proved(proof) => Ok(proof),
                Ruling::Open(reason, _) => Err(reason),
                Ruling::Suspected(found, reason) => {
                    found.iter().for_each(|(arguments, value)| suspects.push(arguments, *value));
                    Err(reason)
                }
            };
        }
        let mut refutation = None;
        for (arguments, value) in suspects.rows() {
            if refutation.is_none() {
                refutation = verdict.failure(sampler.solver.game_mut(), &own, arguments, value)?;
            }
        }
        // The tests find the smallest failure, if they can reach it.
        let is_near = |found: &Counterexample| Rows::size_of(&found.arguments).0 < NEAR_FAILURE;
        while verdict.counterexample.is_none()
            && verdict.proof.is_err()
            && refutation.as_ref().is_none_or(is_near)
            && let Some(rows) = sampler.further()
        {
            verdict.test(sampler.solver.game_mut(), &own, &rows, budget)?;
        }
        verdict.counterexample = verdict.counterexample.or(refutation);
        if verdict.counterexample.is_some() {
            verdict.proof = Err("the formula is wrong".into());
        }
        note(&verdict.proof, budget);
        budget.check()?;
        if let Some(Counterexample { position, arguments, .. }) = &mut verdict.counterexample {
            let (width, game) = (sampler.solver.game().width(), sampler.solver.game_mut());
            let parts: Vec<Vec<i64>> =
                game.parts_at(query, arguments)?.chunks(width).map(Into::into).collect();
            *position = game.describe_sum(&parts);
        }
        let caveat =
            sampler.caveat().filter(|_| verdict.counterexample.is_none() && verdict.proof.is_err());
        Ok(Verdict { reach: sampler.reach, caveat, ..verdict })
    }
}

/// The user's formula.
struct Own<'a> {
    query: &'a Query,
    vars: Vec<Var>,
    meaning: Option<Meaning>,
}

impl<'a> Own<'a> {
    fn new(game: &Instance, query: &'a Query) -> Self {
        let vars: Vec<Var> = query.layout().ranges.iter().map(|_| Var::new(false)).collect();
        Self { query, meaning: game.translate_own_formula(query, &vars).ok(), vars }
    }

    /// Its value if ints had no limit, as in a proof.
    fn unlimited(&self, arguments: &[i64]) -> Option<i64> {
        let Meaning { value, when, .. } = self.meaning.clone()?;
        let [1, value] = values_at(&[when, value], &self.vars, arguments)?[..] else { return None };
        Some(value)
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
        let mut game = Instance::new(&query, budget.clone());
        let own = Own::new(&game, &query);
        verdict.test(&mut game, &own, rows, budget)?;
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
            proof: Err(NO_RULES.into()),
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
        own: &Own,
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
            self.counterexample =
                self.failure(game, own, arguments, value)?.or(self.counterexample.take());
        }
        Ok(())
    }

    fn failure(
        &self,
        game: &mut Instance,
        own: &Own,
        arguments: &[i64],
        value: i64,
    ) -> Result<Option<Counterexample>, Error> {
        let value = if self.is_condition { (value != 0).into() } else { value };
        let claimed = match game.formula_at(own.query, arguments) {
            Ok(claimed) => Ok(claimed),
            Err(gunbai_game::Error::Overflow(_)) if let Some(exact) = own.unlimited(arguments) => {
                Ok(exact)
            }
            // Beyond the ranges, that says nothing of whether the formula is right.
            Err(gunbai_game::Error::Overflow(_))
                if arguments.iter().zip(&self.reach).any(|(own, most)| own > most) =>
            {
                return Ok(None);
            }
            Err(error) => {
                let error = Error::from(error);
                Err(error.fault().map(|fault| fault.message().into()).ok_or(error)?)
            }
        };
        let position = || assignments(&self.names, arguments);
        Ok((claimed != Ok(value)).then(|| Counterexample {
            position: position(),
            arguments: arguments.into(),
            value,
            claimed,
        }))
    }
}
