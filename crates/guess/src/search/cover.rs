//! Cases, found from their values: a term that fits many rows, another for the rest, and then a
//! condition that tells which is which.

use hashbrown::HashSet;

use super::problem::SAMPLES;
use super::{Attempt, linear};
use crate::formula::{Binary, Expr};

/// A term must fit this many of the sample rows.
const FEWEST_SAMPLES: usize = SAMPLES / 4;
/// So many terms are tried on more rows, and so many of those are followed up.
const COUNTED: usize = 48;
const FOLLOWED: usize = 3;
const COUNTED_ROWS: usize = 400;

pub(super) fn reduce(attempt: &mut Attempt) {
    let (problem, bank) = (attempt.problem, attempt.bank());
    if problem.is_condition || !attempt.search.spend(bank.terms.len() + 20_000) {
        return;
    }
    let fitting = |term: usize| {
        bank.terms[term].values.iter().zip(bank.targets).filter(|(a, b)| **a == *b).count()
    };
    let terms = bank.up_to(2).filter(|&term| fitting(term) >= FEWEST_SAMPLES);
    let mut candidates: Vec<(usize, Expr)> =
        terms.map(|term| (fitting(term), bank.expr(term))).collect();
    candidates.extend(linear::pieces(problem, &bank.rows, FEWEST_SAMPLES));
    candidates.push((SAMPLES, Expr::Int(bank.targets[0].into())));
    // A term that is longer must fit more, or it is only lucky.
    let merit = |share: f64, term: &Expr| -(100.0 * share) as i64 + i64::from(term.bits()) / 2;
    candidates.sort_by_cached_key(|(count, term)| merit(*count as f64 / SAMPLES as f64, term));
    candidates.truncate(COUNTED);

    let rows = problem.len().min(COUNTED_ROWS);
    let marked = |(_, term): (usize, Expr)| {
        (Vec::from_iter((0..rows).map(|row| problem.fits_at(&term, row))), term)
    };
    let mut candidates: Vec<(Vec<bool>, Expr)> = candidates.into_iter().map(marked).collect();
    let count = |fits: &[bool]| fits.iter().filter(|&&fits| fits).count();
    candidates.sort_by_cached_key(|(fits, term)| merit(count(fits) as f64 / rows as f64, term));
    let mut explained = HashSet::new();
    let is_new = |(fits, _): &(Vec<bool>, Expr)| {
        let before = explained.len();
        explained.extend((0..rows).filter(|&row| fits[row]));
        10 * (explained.len() - before) >= rows
    };
    for (turn, (_, term)) in candidates.into_iter().filter(is_new).take(FOLLOWED).enumerate() {
        let rest = problem.filtered(|row| !problem.fits_at(&term, row));
        let effort = match turn {
            0 if 3 * rest.len() < 2 * problem.len() => attempt.effort.reduced(),
            _ => attempt.effort.shallower(),
        };
        if let Some(other) = attempt.solve(&rest, effort, term.bits() + 4) {
            join(attempt, term, other);
        }
    }
}

/// On every row, one of the two is right.
fn join(attempt: &mut Attempt, one: Expr, other: Expr) {
    let problem = attempt.problem;
    if [Binary::Min, Binary::Max]
        .into_iter()
        .any(|op| attempt.offer(one.clone().binary(op, other.clone())))
    {
        return;
    }
    attempt.search.spend(2 * problem.len());
    let which = problem.relabelled(true, |row| {
        match [&one, &other].map(|term| problem.fits_at(term, row)) {
            [true, true] => None,
            [is_one, _] => Some(is_one.into()),
        }
    });
    let effort = super::Effort { terms: super::SOME_TERMS, ..attempt.effort.shallower() };
    if let Some(condition) = attempt.solve(&which, effort, one.bits() + other.bits() + 6) {
        attempt.offer(condition.choose(one, other));
    }
}
