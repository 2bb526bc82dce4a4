//! Conditions that hold on a curve, or on one side of it. The curve is a problem of fewer variables.

use std::collections::BTreeMap;

use super::Attempt;
use super::problem::Problem;
use crate::formula::{Binary, Expr, Scope};

const FEWEST_POINTS: usize = 6;

/// Along which `height` is a function of `base`.
struct Axes {
    base: Vec<Expr>,
    height: Expr,
}

pub(super) fn reduce(attempt: &mut Attempt) {
    let problem = attempt.problem;
    if !problem.is_condition || problem.width() < 2 {
        return;
    }
    let mut all = Vec::new();
    for variable in (0..problem.width()).rev() {
        let mut base = problem.variables();
        all.push(Axes { height: base.remove(variable), base });
    }
    if problem.width() == 2 {
        let both = |op| Expr::Var(0).binary(op, Expr::Var(1));
        let (least, most, gap) = (Binary::Min, Binary::Max, Binary::Distance);
        for (base, height) in [(gap, least), (least, most), (most, least), (Binary::Add, gap)] {
            all.push(Axes { base: vec![both(base)], height: both(height) });
        }
    }
    let truths = problem.targets().iter().sum::<i64>() as usize;
    for axes in all {
        on_curve(attempt, &axes, 2 * truths < problem.len());
        beside_curve(attempt, &axes);
    }
}

fn on_curve(attempt: &mut Attempt, Axes { base, height }: &Axes, is_true_on_it: bool) {
    let problem = attempt.problem;
    let is_on = |row: usize| (problem.target(row) != 0) == is_true_on_it;
    let points =
        problem.relabelled(false, |row| is_on(row).then(|| height.at(problem.point(row)))?);
    attempt.search.spend(problem.len() / 4 + points.len());
    let Ok(curve) = points.projected(base, usize::MAX) else { return };
    if curve.len() < FEWEST_POINTS {
        return;
    }
    let Some(function) = attempt.solve(&curve, attempt.effort.glance(), height.bits()) else {
        return;
    };
    let mut condition = height.clone().equals(function.substituted(base));
    // The curve may have a point for only some values of its base.
    let near = problem.relabelled(true, |row| {
        (condition.holds_at(problem.point(row)) != Some(false)).then(|| is_on(row).into())
    });
    if let Some(rest) = attempt.solve(&near, attempt.effort.glance(), condition.bits()) {
        condition = rest.and(condition);
        attempt.offer(if is_true_on_it { condition } else { !condition });
    }
}

fn beside_curve(attempt: &mut Attempt, Axes { base, height }: &Axes) {
    let problem = attempt.problem;
    // For each base, the least and the greatest height of its false rows and of its true ones.
    let mut columns = BTreeMap::<Vec<i64>, [(i64, i64); 2]>::new();
    for row in problem.rows() {
        attempt.search.spend(4);
        let point = problem.point(row);
        let Some((key, height)) =
            base.iter().map(|x| x.at(point)).collect::<Option<_>>().zip(height.at(point))
        else {
            return;
        };
        let sides = columns.entry(key).or_insert([(i64::MAX, i64::MIN); 2]);
        let (low, high) = &mut sides[problem.target(row) as usize];
        (*low, *high) = (height.min(*low), height.max(*high));
        if sides[0].0 < sides[1].1 && sides[1].0 < sides[0].1 {
            return;
        }
    }
    let domain: Vec<_> = base.iter().map(|x| Scope::new(&problem.domain).of(x)).collect();
    for (lower, upper, op) in [(0, 1, Binary::Greater), (1, 0, Binary::LessOrEqual)] {
        let mut curve = Problem::empty(domain.clone(), false);
        for (key, sides) in columns.iter().filter(|(_, sides)| sides[lower].1 + 1 == sides[upper].0)
        {
            curve.push(key, sides[lower].1);
        }
        if curve.len() >= FEWEST_POINTS
            && let Some(function) = attempt.solve(&curve, attempt.effort.glance(), height.bits())
        {
            attempt.offer(height.clone().binary(op, function.substituted(base)));
        }
    }
}
