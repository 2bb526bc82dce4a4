//! Sequences that change only at rare places, such as the Fibonacci or the triangular numbers.

use super::problem::Sequence;
use super::{Attempt, exceptions};
use crate::formula::{Binary, Expr, Loop, Unary};

/// So many first terms may be irregular.
const MOST_SKIPPED: usize = 3;
const LONGEST_LAG: usize = 8;
const LARGEST_FACTOR: i64 = 24;

/// Each term is a constant plus multiples of those before it, of which the oldest comes first.
pub struct Recurrence {
    pub first: Vec<i64>,
    pub factors: Vec<i64>,
    pub constant: i64,
}

impl Recurrence {
    /// The simplest that grows exponentially, and predicts at least two of `terms`.
    pub fn of(terms: &[i64]) -> Option<Self> {
        let pairs = (-1..=LARGEST_FACTOR).flat_map(|a| (-1..=6).map(move |b| vec![a, b]));
        let triples = (-2..=8).flat_map(|a| (0..16).map(move |b| vec![a, b / 4 - 1, b % 4]));
        let lagged = (4..=LONGEST_LAG).map(|lag| [vec![1], vec![0; lag - 2], vec![1]].concat());
        let all = (2..=LARGEST_FACTOR).map(|a| vec![a]).chain(pairs).chain(triples).chain(lagged);
        all.filter(|factors| factors[0] != 0).find_map(|factors| {
            (0..=MOST_SKIPPED).find_map(|skipped| Self::fitted(terms.get(skipped..)?, &factors))
        })
    }

    fn fitted(terms: &[i64], factors: &[i64]) -> Option<Self> {
        let order = factors.len();
        let sum = |earlier: &[i64]| factors.iter().zip(earlier).map(|(a, b)| a * b).sum::<i64>();
        let mut constants = terms.windows(order + 1).map(|window| window[order] - sum(window));
        let constant = constants.next().filter(|_| terms.len() >= order + 3)?;
        constants.all(|other| other == constant).then_some(())?;

        let mut later: Vec<f64> = terms.iter().map(|&term| term as f64).collect();
        for _ in 0..120 {
            let earlier = factors.iter().zip(&later[later.len() - order..]);
            later.push(earlier.map(|(&a, b)| a as f64 * b).sum::<f64>() + constant as f64);
        }
        let grows = later.is_sorted_by(|a, b| a < b) && later[later.len() - 1] > 1e9;
        grows.then(|| Self { first: terms[..order].to_vec(), factors: factors.to_vec(), constant })
    }

    /// Runs while the oldest term compares so with the variable. It gives that term, or else how many
    /// have gone by.
    fn run(&self, op: Binary, counts: bool) -> Expr {
        let order = self.first.len();
        let terms = self.factors.iter().copied().zip((0..order).map(Expr::Local));
        let newest = Expr::combination(terms.filter(|term| term.0 != 0), self.constant);
        let count = || counts.then_some(order);
        Expr::Loop(Box::new(Loop {
            first: self.first.iter().copied().chain(count().map(|_| 0)).map(Expr::Int).collect(),
            condition: Expr::Local(0).binary(op, Expr::Var(0)),
            next: (1..order)
                .map(Expr::Local)
                .chain([newest])
                .chain(count().map(|at| Expr::Local(at) + 1))
                .collect(),
            result: Expr::Local(count().unwrap_or(0)),
        }))
    }
}

pub(super) fn fit(attempt: &mut Attempt) {
    let problem = attempt.problem;
    let Some(sequence) = problem.sequence() else { return };
    let rows = sequence.dense();
    let changes: Vec<i64> =
        rows.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0).collect();
    if 2 * changes.len() > problem.len() || !attempt.search.spend(3_000) {
        return;
    }
    if problem.is_condition {
        members(attempt, &sequence);
    }
    let mut counters: Vec<Expr> = roots().collect();
    for skipped in 0..=1 {
        let recurrence = Recurrence::of(&changes[skipped.min(changes.len())..]);
        counters.extend(recurrence.map(|found| found.run(Binary::LessOrEqual, true)));
    }
    counters.retain(|counter| attempt.admits(counter));
    let mut followed = 0;
    for counter in counters.into_iter().rev() {
        // The first rows may be irregular.
        let from = rows[rows.len().min(4) - 1].0;
        let is_step = |&n: &i64| n <= from || counter.at(&[n]) != counter.at(&[n - 1]);
        let is_exact = attempt.search.spend(2) && changes.iter().rev().all(is_step);
        if followed == 4 || !(is_exact || rows.len() < problem.len() / 2 || rows.len() < 8) {
            continue;
        }
        let later = problem.filtered(|row| problem.point(row)[0] > from);
        attempt.search.spend(problem.len() * counter.cost());
        let counter = [counter];
        if let Ok(counted) = later.projected(&counter, 2 * changes.len() + problem.len() / 8) {
            followed += 1;
            if let Some(expr) = attempt.solve(&counted, attempt.effort.glance(), counter[0].bits())
            {
                exceptions::offer(attempt, expr.substituted(&counter));
            }
        }
    }
}

/// Terms that step up at the values of a quadratic. The simplest come last.
fn roots() -> impl Iterator<Item = Expr> {
    let lines = (1..=LARGEST_FACTOR)
        .rev()
        .flat_map(|times| (-times.max(8)..=times.max(9)).map(move |more| (times, more)));
    lines.map(|(times, more)| (Expr::Var(0) * times + more).unary(Unary::Isqrt))
}

/// The rarer truth value holds on the terms of a recurrence, or where a line is a square.
fn members(attempt: &mut Attempt, sequence: &Sequence) {
    let rows = sequence.dense();
    let is_true = 2 * rows.iter().filter(|row| row.1 != 0).count() < rows.len();
    let members: Vec<i64> =
        rows.iter().filter(|row| (row.1 != 0) == is_true).map(|row| row.0).collect();
    let recurrent =
        Recurrence::of(&members).map(|found| found.run(Binary::Less, false).equals(Expr::Var(0)));
    let square = |root: Expr| {
        let line = root.children()[0].clone();
        root.unary(Unary::Square).equals(line)
    };
    let holds =
        |test: &Expr| members.iter().rev().take(4).all(|&n| test.holds_at(&[n]) == Some(true));
    let squares: Vec<Expr> = roots().map(square).filter(holds).collect();
    for test in recurrent.into_iter().chain(squares.into_iter().rev().take(3)) {
        exceptions::offer(attempt, if is_true { test } else { !test });
    }
}
