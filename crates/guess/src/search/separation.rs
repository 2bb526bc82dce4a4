//! Targets that come apart into simpler ones.

use hashbrown::HashMap;

use super::Attempt;
use crate::formula::{Binary, Expr};

/// `f(x) ^ g(the rest)`, as in a sum of games, or the same with `+`.
pub(super) fn reduce(attempt: &mut Attempt) {
    let problem = attempt.problem;
    if problem.is_condition || problem.width() < 2 {
        return;
    }
    for (variable, op) in (0..problem.width()).flat_map(|at| [(at, Binary::Xor), (at, Binary::Add)])
    {
        attempt.search.spend(problem.len());
        let undone =
            |target: i64, part: i64| if op == Binary::Xor { target ^ part } else { target - part };
        let mut others = problem.variables();
        let own = [others.remove(variable)];
        // `f` is the target along the line where the rest are least.
        let rest = |row: usize| {
            let point = problem.point(row);
            point[..variable].iter().chain(&point[variable + 1..])
        };
        let least = problem.rows().min_by(|&a, &b| rest(a).cmp(rest(b))).expect("there are rows");
        let line = problem.filtered(|row| rest(row).eq(rest(least)));
        let parts: HashMap<i64, i64> =
            line.rows().map(|row| (line.point(row)[variable], line.target(row))).collect();
        let remainder = problem.relabelled(false, |row| {
            Some(undone(problem.target(row), *parts.get(&problem.point(row)[variable])?))
        });
        let is_covered = line.len() > 3 && 2 * remainder.len() > problem.len();
        if is_covered
            && line.constant().is_none()
            && let Ok(second) = remainder.projected(&others, remainder.len() / 2)
            && let Ok(first) = line.projected(&own, usize::MAX)
            && let Some(f) = attempt.solve(&first, attempt.effort.reduced(), 6)
            && let Some(g) = attempt.solve(&second, attempt.effort.reduced(), f.bits())
        {
            attempt.offer(f.substituted(&own).binary(op, g.substituted(&others)));
            return;
        }
    }
}

/// `base * high + low`, for the target's last digit and the rest.
pub(super) fn reduce_by_digits(attempt: &mut Attempt) {
    let problem = attempt.problem;
    let largest = problem.targets().iter().copied().max().unwrap_or(0);
    for base in (2..=5).filter(|base| !problem.is_condition && largest >= 3 * base) {
        let part = |digit: fn(i64, i64) -> i64| {
            problem.relabelled(false, |row| Some(digit(problem.target(row), base)))
        };
        if let Some(low) = attempt.solve(&part(i64::rem_euclid), attempt.effort.glance(), 12)
            && let Some(high) =
                attempt.solve(&part(i64::div_euclid), attempt.effort.shallower(), low.bits())
        {
            attempt.offer(Expr::combination([(base, high), (1, low)], 0));
        }
    }
}
