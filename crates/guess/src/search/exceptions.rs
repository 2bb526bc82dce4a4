//! Patterns often settle only after the smallest positions, which then have to be listed.

use std::collections::BTreeMap;

use super::problem::Problem;
use super::{Attempt, Effort};
use crate::formula::Expr;

/// With more variables an exception is long, and many would mean a pattern of their own.
const MOST_POINTS: usize = 4;

/// Solves the rows that are not in the least corner.
pub(super) fn reduce(attempt: &mut Attempt) {
    let problem = attempt.problem;
    // A pattern that is found without this is shorter than one with exceptions.
    if attempt.best.is_some() || attempt.effort.reductions < 3 {
        return;
    }
    let margin = |variable| {
        let (low, high) = problem.ends(variable);
        low + ((high - low) / 8).clamp(1, if problem.width() == 1 { 12 } else { 3 })
    };
    let margins: Vec<i64> = (0..problem.width()).map(margin).collect();
    let later = problem
        .filtered(|row| problem.point(row).iter().zip(&margins).any(|(x, least)| x >= least));
    let effort = Effort { reductions: 2, depth: 0, ..attempt.effort.reduced() };
    if let Some(expr) = attempt.solve(&later, effort, 12) {
        offer(attempt, expr);
    }
}

/// Offers `expr`, with the rows on which it is wrong listed before it.
pub(super) fn offer(attempt: &mut Attempt, expr: Expr) {
    let problem = attempt.problem;
    let most = if problem.width() == 1 { problem.len() / 3 } else { MOST_POINTS };
    let wrong: Vec<usize> =
        problem.rows().filter(|&row| !problem.fits_at(&expr, row)).take(most + 1).collect();
    attempt.search.spend(problem.len() * expr.cost());
    if wrong.len() > most {
        return;
    }
    if problem.width() == 1 && wrong.len() > 1 {
        _ = with_prefix(problem, &wrong, &expr).map(|tabled| attempt.offer(tabled));
    }
    let mut by_target = BTreeMap::<i64, Vec<&[i64]>>::new();
    wrong.iter().for_each(|&row| {
        by_target.entry(problem.target(row)).or_default().push(problem.point(row))
    });
    let listed = by_target.into_iter().rev().fold(expr, |rest, (target, mut points)| {
        points.sort_unstable();
        one_of(&points).choose(problem.literal(target), rest)
    });
    attempt.offer(listed);
}

fn one_of(points: &[&[i64]]) -> Expr {
    if points[0].len() == 1 {
        return Expr::Var(0).among(points.concat());
    }
    let is = |point: &&[i64]| {
        let equalities = point.iter().enumerate().map(|(at, &value)| Expr::Var(at).equals(value));
        equalities.fold(Expr::Bool(true), Expr::and)
    };
    points.iter().map(is).fold(Expr::Bool(false), Expr::or)
}

/// A table of all the values up to the last exception, which is shorter where most are exceptions.
fn with_prefix(problem: &Problem, wrong: &[usize], expr: &Expr) -> Option<Expr> {
    let (sequence, n) = (problem.sequence()?, || Expr::Var(0));
    let (first, last) = (sequence.0[0].0, wrong.iter().map(|&row| problem.point(row)[0]).max()?);
    (0..=2).contains(&first).then_some(())?;
    (last < 4 * wrong.len() as i64 + 8).then_some(())?;
    let filler = sequence.0[0].1;
    let items = n().item_of((0..=last).map(|n| sequence.at(n).unwrap_or(filler)).collect());
    let items = if problem.is_condition { items.equals(1) } else { items };
    Some(n().below(last + 1).choose(items, expr.clone()))
}
