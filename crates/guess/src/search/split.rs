//! Cases, found from their conditions: a decision tree, which grows where one side of a split is solved.

use hashbrown::HashSet;

use super::Attempt;
use super::bank::Bank;
use super::problem::{Problem, SAMPLES};
use crate::formula::{Binary, Expr};
use crate::table::entropy;

/// How many of the splits that are half solved are followed up.
const FOLLOWED: usize = 2;
/// How many conditions that settle some rows outright are taken from the bank.
const SETTLING: usize = 4;

/// `solved` is right where `condition` holds.
struct Half {
    condition: Expr,
    solved: Expr,
    rest: Problem,
}

pub(super) fn reduce(attempt: &mut Attempt) {
    let (problem, bank) = (attempt.problem, attempt.bank());
    let (mut seen, mut halves) = (HashSet::new(), Vec::new());
    let mut conditions = conditions(problem, &bank);
    conditions.retain(|condition| attempt.admits(condition));
    for condition in conditions {
        if seen.len() >= attempt.effort.splits || !attempt.search.spend(3 * problem.len()) {
            break;
        }
        let sides = problem.rows().map(|row| condition.holds_at(problem.point(row)));
        let Some(sides) = sides.collect::<Option<Vec<bool>>>() else { continue };
        let shape: Vec<bool> = sides.iter().map(|&side| side == sides[0]).collect();
        if !shape.contains(&false) || !seen.insert(shape) {
            continue;
        }
        let [inside, outside] =
            [true, false].map(|side| problem.filtered(|row| sides[row] == side));
        let solve =
            |side: &Problem| attempt.solve(side, attempt.effort.glance(), condition.bits() + 6);
        // A few rows have some formula by chance.
        let is_telling = |side: &Problem, expr: &Expr| {
            let bits = entropy(side.targets().iter().copied()) + 4.0 * (side.len() as f64).log2();
            2.0 * f64::from(expr.bits()) <= bits + 6.0
        };
        match (solve(&inside), solve(&outside)) {
            (Some(then), Some(otherwise)) => _ = attempt.offer(condition.choose(then, otherwise)),
            (Some(solved), None) if is_telling(&inside, &solved) => {
                halves.push(Half { condition, solved, rest: outside });
            }
            (None, Some(solved)) if is_telling(&outside, &solved) => {
                halves.push(Half { condition: !condition, solved, rest: inside });
            }
            _ => {}
        }
    }

    halves.sort_by_key(|half| (half.rest.len(), half.condition.bits() + half.solved.bits()));
    for (turn, Half { condition, solved, rest }) in halves.into_iter().take(FOLLOWED).enumerate() {
        // Solving a good part of the rows is evidence, and so costs no depth.
        let is_progress = turn == 0 && 10 * rest.len() <= 9 * problem.len();
        let effort =
            if is_progress { attempt.effort.reduced() } else { attempt.effort.shallower() };
        if let Some(other) = attempt.solve(&rest, effort, condition.bits() + solved.bits() + 6) {
            attempt.offer(condition.choose(solved, other));
        }
    }
}

/// The likeliest first.
fn conditions(problem: &Problem, bank: &Bank) -> Vec<Expr> {
    let variables = problem.variables();
    let each = || variables.iter().cloned();
    let pairs = || {
        each().flat_map(|a| each().filter(|b| *b != a).map(|b| (a.clone(), b)).collect::<Vec<_>>())
    };
    let lows: Vec<i64> = (0..problem.width()).map(|variable| problem.ends(variable).0).collect();
    let on_edge = |margin: i64| each().zip(&lows).map(move |(x, low)| x.below(low + margin));

    let mut all: Vec<Expr> = each().map(|x| (x % 2).equals(0)).collect();
    all.extend(on_edge(1));
    all.extend(on_edge(1).reduce(Expr::or));
    all.extend(pairs().flat_map(|(a, b)| [a.clone().equals(b.clone()), a.below(b)]));
    all.extend(settling(bank));
    all.extend(each().map(|x| (x % 3).equals(0)));
    all.extend(pairs().map(|(a, b)| ((a + b) % 2).equals(0)));
    all.extend(on_edge(2).reduce(Expr::and));
    all.extend(on_edge(2).chain(on_edge(2).reduce(Expr::or)).chain(on_edge(3)));
    all.extend(pairs().map(|(a, b)| (a % b).equals(0)));
    for (length, rest) in [(4, 0), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3), (5, 0)] {
        all.extend(each().map(|x| (x % length).equals(rest)));
    }
    all.extend(pairs().map(|(a, b)| a.below(b * 2)));
    for term in bank.up_to(1).filter(|&term| !bank.terms[term].is_constant) {
        let term = || bank.expr(term);
        all.extend([term().equals(0), term().equals(1), (term() % 2).equals(0), term().equals(3)]);
        all.extend(each().map(|x| x.below(term())));
    }
    all
}

/// Conditions under which the sample rows have one target, for as many of them as can be.
fn settling(bank: &Bank) -> Vec<Expr> {
    let mut found = Vec::new();
    for index in bank.up_to(2).filter(|&term| bank.terms[term].is_defined) {
        let term = &bank.terms[index];
        for (op, constant) in
            (0..=2).flat_map(|c| [(Binary::Equal, c), (Binary::Greater, c), (Binary::Less, c)])
        {
            let holds = |at: &usize| op.apply(term.values[*at].into(), constant.into()) == Some(1);
            let mut targets = (0..SAMPLES).filter(holds).map(|at| bank.targets[at]);
            let first = targets.next();
            if let Some(count) =
                targets.try_fold(1, |count, target| (Some(target) == first).then_some(count + 1))
                && count >= SAMPLES as u32 / 5
            {
                found.push((2 * term.bits + 100 - 3 * count, index, op, constant));
            }
        }
    }
    found.sort_by_key(|&(cost, ..)| cost);
    let best = found.into_iter().take(SETTLING);
    best.map(|(_, term, op, constant)| bank.expr(term).binary(op, Expr::Int(constant))).collect()
}
