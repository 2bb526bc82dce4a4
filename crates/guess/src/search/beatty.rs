//! Beatty sequences: multiples of a quadratic irrational, rounded down.

use super::Attempt;
use crate::formula::{Expr, Unary, gcd};

const LARGEST_RADICAND: i64 = 68;
const LARGEST_DIVISOR: i64 = 8;

/// `(p * x + isqrt(d * x * x)) // q + c`, where `x` is the variable, or one more or less.
pub(super) fn fit(attempt: &mut Attempt) {
    let problem = attempt.problem;
    let Some(sequence) = problem.sequence().filter(|_| !problem.is_condition) else { return };
    let (&(first, start), &(last, end)) = (&sequence.0[0], &sequence.0[problem.len() - 1]);
    let (slope, error) =
        ((end - start) as f64 / (last - first) as f64, 1.0 / (last - first) as f64);
    let is_near = |&(n, target): &(i64, i64)| {
        ((target - start) as f64 - slope * (n - first) as f64).abs() < 2.0
    };
    if problem.len() < 8 || slope <= 0.0 || !sequence.0.iter().all(is_near) {
        return;
    }
    for radicand in (2..=LARGEST_RADICAND).filter(|d| d.isqrt().pow(2) != *d) {
        for divisor in 1..=LARGEST_DIVISOR {
            let root = (radicand as f64).sqrt();
            let times = (slope * divisor as f64 - root).round() as i64;
            let common = gcd(times.unsigned_abs(), divisor as u64) as i64;
            let is_reduced = common == 1 || radicand % (common * common) != 0;
            if !is_reduced || ((times as f64 + root) / divisor as f64 - slope).abs() >= error {
                continue;
            }
            for shift in [0, 1, -1] {
                let x = || Expr::Var(0) + shift;
                let root = (x().unary(Unary::Square) * radicand).unary(Unary::Isqrt);
                let terms = [(times, x()), (1, root)].into_iter().filter(|term| term.0 != 0);
                let multiple = Expr::combination(terms, 0) / divisor;
                if let Some(value) = multiple.at(&[last]) {
                    attempt.offer(multiple + (end - value));
                }
            }
        }
    }
}
