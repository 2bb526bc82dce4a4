//! Periods in one variable, with a step or with exceptions; and plain tables, for variables that can
//! take only a few values.

use super::problem::{Problem, Sequence};
use super::{Attempt, exceptions};
use crate::formula::{Expr, Interval};

const LARGEST_TABLE: f64 = 600.0;

/// The shortest length, and its step, with which the later half or more of `sequence` repeats. Also
/// the first argument from which it does.
pub fn period(sequence: &Sequence) -> Option<(i64, i64, i64)> {
    let rows = sequence.dense();
    let (&(first, _), &(last, _)) = rows.first().zip(rows.last())?;
    (1..=(last - first + 1) / 2).find_map(|length| {
        let step = |&(n, target): &(i64, i64)| Some((n, target - sequence.at(n - length)?));
        // A row whose partner is missing must not go unnoticed for long.
        let mut steps =
            rows.iter().rev().take_while(|row| row.0 - length >= first).filter_map(step);
        let (top, wanted) = steps.next().filter(|(n, _)| last - n <= length + 8)?;
        let (mut matched, mut start) = (1, top - length);
        for (n, _) in steps.take_while(|&(_, step)| step == wanted) {
            (matched, start) = (matched + 1, n - length);
        }
        let is_long = last - start + 1 >= (2 * length).max((last - first) / 2);
        (is_long && 4 * matched >= rows.len()).then_some((length, wanted, start))
    })
}

pub(super) fn fit(attempt: &mut Attempt) {
    let problem = attempt.problem;
    let Some(sequence) = problem.sequence() else { return };
    attempt.search.spend(3 * problem.len());
    let Some((length, step, start)) = period(&sequence) else { return };
    if problem.is_condition && step != 0 {
        return;
    }
    let n = || Expr::Var(0);
    let mut trends = vec![n() / length * step];
    if step % length == 0 && step != 0 {
        trends.push(n() * (step / length));
    }
    for trend in trends {
        let domain = vec![Interval { low: 0.0, high: (length - 1) as f64 }];
        let mut residues = Problem::empty(domain, problem.is_condition);
        let mut is_seen = vec![false; length as usize];
        for &(n, target) in sequence.dense().iter().filter(|row| row.0 >= start) {
            let residue = n.rem_euclid(length);
            if !std::mem::replace(&mut is_seen[residue as usize], true) {
                residues.push(&[residue], target - trend.at(&[n]).unwrap_or(0));
            }
        }
        let is_smaller = residues.len() < problem.len();
        let effort = super::Effort { reductions: 0, terms: super::FEW_TERMS, ..attempt.effort };
        if !is_smaller {
            continue;
        }
        for repeating in attempt.solve(&residues, effort, 0).into_iter().chain(listings(&residues))
        {
            let repeating = repeating.substituted(&[n() % length]);
            exceptions::offer(
                attempt,
                if step == 0 { repeating } else { trend.clone() + repeating },
            );
        }
    }
}

pub(super) fn tabulate(attempt: &mut Attempt) {
    listings(attempt.problem).into_iter().for_each(|listing| _ = attempt.offer(listing));
}

/// Where the rows cover nearly all that the variables can be, they are the formula.
fn listings(problem: &Problem) -> Vec<Expr> {
    let size = |domain: &Interval| domain.high - domain.low + 1.0;
    let cells: f64 = problem.domain.iter().map(size).product();
    if cells > LARGEST_TABLE || 3.0 * (problem.len() as f64) < cells {
        return Vec::new();
    }
    let index =
        problem.domain.iter().zip(problem.variables()).fold(Expr::Int(0), |index, (domain, x)| {
            index * size(domain) as i64 + (x - domain.low as i64)
        });
    let mut items = vec![None; cells as usize];
    for row in problem.rows() {
        let at = index.at(problem.point(row)).and_then(|at| items.get_mut(at as usize));
        let Some(item) = at else { return Vec::new() };
        *item = Some(problem.target(row));
    }
    let table = index.clone().item_of(items.iter().map(|item| item.unwrap_or(0)).collect());
    let with =
        |wanted| (0..cells as i64).filter(|&at| items[at as usize] == Some(wanted)).collect();
    match problem.is_condition {
        true => vec![index.clone().among(with(1)), !index.among(with(0)), table.equals(1)],
        false => vec![table],
    }
}
