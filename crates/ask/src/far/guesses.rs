//! The formulas that a question has guessed, which serve all of its test cases.

use std::collections::{BTreeMap, HashSet};

use gunbai_game::{Budget, Game as _};
use gunbai_guess::{Patience, guess_with};
use gunbai_impartial::{Solver, Winner};
use gunbai_rules::Instance;

use super::family::{Family, families};
use super::{Guessed, GuessedSolution, Proofs};
use crate::error::Error;
use crate::parts::describe;
use crate::sampler::Sampler;

/// Once a first try has failed, no position this large gets one: it would not reach so many positions.
const HOPELESS_MAGNITUDE: u64 = 1 << 24;

#[derive(Default)]
pub struct Guesses {
    /// What it has proved, which comes before any guess.
    pub proofs: Proofs,
    /// For each family that has been tried, with whether it was for a single position: what was found.
    found: BTreeMap<(Family, bool), Result<Guessed, String>>,
    /// The positions that were solved exactly, so that the same input gets the same answer again.
    solved: HashSet<Vec<i64>>,
    /// From this magnitude on, a position that has a formula is not tried first. Thousands of test
    /// cases cannot each wait for that.
    out_of_reach: Option<u64>,
}

/// What earlier test cases say of a position.
pub enum Outlook {
    Solved,
    OutOfReach,
    Unknown,
}

impl Guesses {
    /// The rules have changed with the input.
    pub fn forget(&mut self) {
        self.proofs.forget();
        *self = Self { proofs: std::mem::take(&mut self.proofs), ..Self::default() };
    }

    pub fn outlook(&self, game: &Instance, parts: &[&[i64]]) -> Outlook {
        if self.solved.contains(&parts.concat()) {
            return Outlook::Solved;
        }
        let is_known =
            |(family, _): (Family, _)| self.found.contains_key(&(family, parts.len() == 1));
        let is_far = self.out_of_reach.is_some_and(|least| magnitude(game, parts) >= least);
        match is_far && families(game, parts).into_iter().flatten().all(is_known) {
            true => Outlook::OutOfReach,
            false => Outlook::Unknown,
        }
    }

    pub fn note_success(&mut self, parts: &[&[i64]]) {
        self.solved.insert(parts.concat());
    }

    /// Halving keeps the failures few, even if the cases come in descending order.
    pub fn note_failure(&mut self, game: &Instance, parts: &[&[i64]]) {
        let least = self.out_of_reach.unwrap_or(HOPELESS_MAGNITUDE);
        self.out_of_reach = Some(least.min(magnitude(game, parts) / 2));
    }

    /// The guess for a sum, or else why there is none.
    pub fn answer(
        &mut self,
        solver: &mut Solver<Instance>,
        parts: &[&[i64]],
        budget: &Budget,
    ) -> Result<Result<GuessedSolution, String>, Error> {
        let (mut total, mut formulas, mut small) = (0, Vec::new(), Vec::new());
        for (large, &part) in families(solver.game(), parts).into_iter().zip(parts) {
            let Some((family, mut values)) = large else {
                small.push(part);
                continue;
            };
            let mut found = self.find(solver, (family.clone(), parts.len() == 1), budget)?;
            // A condition on so narrow a family could miss the few positions that are lost.
            if found.is_err()
                && let Some(narrow) =
                    solver.game().scale().and_then(|scale| family.beyond(scale, &values))
            {
                found = self.find(solver, (narrow, false), budget)?.or(found);
            }
            // Some formulas show only when the small numbers vary too.
            if found.is_err()
                && let Some(wide) = family.widened(solver.game()).filter(Family::can_be_sampled)
                && let Ok(guessed) = self.find(solver, (wide, parts.len() == 1), budget)?
            {
                (found, values) = (Ok(guessed), solver.game().shape_of(part).1);
            }
            let guessed = match found {
                Ok(guessed) => guessed,
                Err(reason) => return Ok(Err(reason)),
            };
            let Some(Ok(value)) = guessed.formula.value(&values).map(u64::try_from) else {
                return Ok(Err(format!("the guess `{}` gives no value there", guessed.formula)));
            };
            total ^= value;
            formulas.extend((!formulas.contains(&guessed)).then_some(guessed));
        }
        let Some(first) = formulas.first() else {
            return Ok(Err("no argument is large, so there is nothing to guess".into()));
        };
        let is_condition = first.formula.is_condition();
        if !small.is_empty() {
            let Ok(value) = solver.solve(&small)?.grundy else {
                return Ok(Err("a guess for a sum needs Grundy values".into()));
            };
            total ^= u64::from(value);
        }
        Ok(Ok(GuessedSolution {
            position: describe(solver.game(), parts),
            part_count: parts.len(),
            winner: if total == 0 { Winner::Second } else { Winner::First },
            grundy: (!is_condition).then_some(total),
            formulas,
        }))
    }

    pub fn find(
        &mut self,
        solver: &mut Solver<Instance>,
        key: (Family, bool),
        budget: &Budget,
    ) -> Result<Result<Guessed, String>, Error> {
        if !self.found.contains_key(&key) {
            let found = search(solver, &key.0, key.1, budget);
            budget.check()?;
            self.found.insert(key.clone(), found);
        }
        Ok(self.found[&key].clone())
    }
}

fn magnitude(game: &Instance, parts: &[&[i64]]) -> u64 {
    parts.iter().map(|part| game.magnitude(part)).max().unwrap_or(0)
}

/// A sum needs Grundy values. For a single position they are welcome, and its winner is enough.
fn search(
    solver: &mut Solver<Instance>,
    family: &Family,
    is_single: bool,
    budget: &Budget,
) -> Result<Guessed, String> {
    let tries = match is_single {
        _ if !family.can_be_sampled() => &[],
        true => &[(false, Patience::Brief), (true, Patience::Full)][..],
        false => &[(false, Patience::Full)],
    };
    let found = tries.iter().find_map(|&(takes_winners, patience)| {
        let mut sampler = Sampler::new(solver, family, takes_winners, budget).ok()?;
        (sampler.table.is_condition() == takes_winners).then_some(())?;
        let outcome = guess_with(&sampler.table.clone(), &mut sampler, patience);
        // A false condition would not tell a loss from a draw.
        let formula = outcome.formula.filter(|_| !sampler.has_draws)?;
        let (positions, domain, agreeing) = (family.pattern.clone(), family.domain(), outcome.rows);
        Some(match sampler.caveat() {
            Some(caveat) => Err(format!("nothing is guessed, since {caveat}")),
            None => Ok(Guessed { positions, formula, domain, agreeing }),
        })
    });
    let what = if is_single { "" } else { "the Grundy values, which a sum needs, of " };
    found.unwrap_or_else(|| Err(format!("no formula was found for {what}{}", family.pattern)))
}
