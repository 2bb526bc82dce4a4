//! Lines with small coefficients: `(a * x + b * y + c) // d`, and comparisons of them.

use super::problem::{Problem, SAMPLES};
use super::{Attempt, matching};
use crate::formula::{Expr, gcd};

const LARGEST_DIVISOR: i64 = 6;
/// How many sets of coefficients are tried for each divisor, at most.
const MOST_FORMS: f64 = 2_500.0;

pub(super) fn fit(attempt: &mut Attempt) {
    let problem = attempt.problem;
    if problem.is_condition {
        return each_form(problem.width(), 4, |form| {
            let is_first = form.iter().find(|&&times| times != 0).is_some_and(|&first| first > 0);
            if is_first && is_reduced(form, 0) {
                let side = |sign: i64, constant| {
                    let terms = form.iter().map(|times| (sign * times).max(0));
                    Expr::combination(
                        terms.zip(problem.variables()).filter(|term| term.0 > 0),
                        constant,
                    )
                };
                let comparison = |op, constant| side(1, 0).binary(op, side(-1, constant));
                matching::compare(attempt, |point| Some(dot(form, point)), comparison);
            }
        });
    }
    for divisor in 1..=LARGEST_DIVISOR {
        each_form(problem.width(), 4 * divisor, |form| {
            let (mut low, mut high) = (i64::MIN, i64::MAX);
            let read = problem.rows().take_while(|&row| {
                let least = divisor * problem.target(row) - dot(form, problem.point(row));
                (low, high) = (low.max(least), high.min(least + divisor - 1));
                low <= high
            });
            let read = read.count();
            attempt.search.spend(read / 2);
            if read == problem.len() && is_reduced(form, divisor) {
                attempt.offer(line(problem, form, 0.clamp(low, high), divisor));
            }
        });
    }
}

/// Lines that fit a good part of the sample `rows`, each with how many.
pub fn pieces(problem: &Problem, rows: &[usize; SAMPLES], fewest: usize) -> Vec<(usize, Expr)> {
    let mut found = Vec::new();
    for divisor in 1..=3 {
        each_form(problem.width(), 3 * divisor.min(2), |form| {
            let mut least =
                rows.map(|row| divisor * problem.target(row) - dot(form, problem.point(row)));
            least.sort_unstable();
            // The constant `c` suits the rows whose least constant is within the divisor below it.
            let suited =
                |at: usize| at + 1 - least.partition_point(|&other| other <= least[at] - divisor);
            if let Some(last) = (0..SAMPLES).max_by_key(|&at| suited(at))
                && suited(last) >= fewest
                && is_reduced(form, divisor)
            {
                let constants = least[last]..least[last + 1 - suited(last)] + divisor;
                found.extend(constants.map(|c| (suited(last), line(problem, form, c, divisor))));
            }
        });
    }
    found
}

fn line(problem: &Problem, form: &[i64], constant: i64, divisor: i64) -> Expr {
    let terms = form.iter().copied().zip(problem.variables()).filter(|term| term.0 != 0);
    Expr::combination(terms, constant) / divisor
}

fn is_reduced(form: &[i64], divisor: i64) -> bool {
    form.iter().fold(divisor as u64, |common, times| gcd(common, times.unsigned_abs())) == 1
}

#[inline]
fn dot(form: &[i64], point: &[i64]) -> i64 {
    form.iter().zip(point).map(|(times, x)| times * x).sum()
}

/// Coefficients from `-largest` to `largest`, or smaller ones if there are many variables.
fn each_form(width: usize, largest: i64, mut visit: impl FnMut(&[i64])) {
    let largest = largest.min((MOST_FORMS.powf(1.0 / width as f64) as i64 - 1) / 2);
    let mut form = vec![-largest; width];
    loop {
        visit(&form);
        let Some(at) = form.iter().position(|&times| times < largest) else { return };
        form[..at].fill(-largest);
        form[at] += 1;
    }
}
