//! Interval iteration against the ways that the oracle checks.

use gunbai_chance::{Decisions, Objective, Precision, Solver};
use gunbai_game::{Ending, Ratio, Turn};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::table::{Branch, Row, Table, To, ratio};
use crate::{assert_within, solver, solver_for};

fn hasty<'a>(table: &'a mut Table, objective: Objective, starts: &[usize]) -> Solver<'a> {
    solver_for(Decisions::AtFirstStart, table, objective, starts)
}

/// Three ways on from every position, so that no part of it says much.
fn wide_table(
    random: &mut SmallRng,
    size: usize,
    step: impl Fn(&mut SmallRng, usize) -> usize,
    ending: Ending,
) -> Table {
    let row = |at: usize| {
        let is_chance = random.random_bool(0.7);
        let branch = |chance| Branch {
            probability: is_chance.then(|| ratio(chance)),
            to: match step(random, at) {
                next if next < size => {
                    To::Position(next, if random.random() { Turn::Passes } else { Turn::Stays })
                }
                next => To::End(if next % 2 == 0 { Ending::Win } else { ending }),
            },
            score: Ratio::from(random.random_range(-3..4)) / Ratio::from(3),
        };
        Row { branches: ["1/2", "1/3", "1/6"].map(branch).into(), ..Row::default() }
    };
    Table((0..size).map(row).collect())
}

#[track_caller]
fn assert_agree(table: &mut Table, objective: Objective) {
    let exactly = Precision::digits(18);
    let mut estimate = solver(table, objective, &[0]).bounds(&exactly).unwrap();
    assert!(estimate.stopped.is_none(), "{estimate:?}");
    let close = estimate.bounds.remove(0);
    for forgoes in [false, true] {
        let mut solver =
            if forgoes { hasty(table, objective, &[0]) } else { solver(table, objective, &[0]) };
        let estimate = solver.bounds(&Precision::digits(7)).unwrap();
        let found = &estimate.bounds[0];
        assert!(
            estimate.stopped.is_none() && found.low <= close.high && close.low <= found.high,
            "{found:?} {close:?}"
        );
        assert_within(found, "1/10000000");
    }
}

#[test]
fn interval_iteration_holds_the_true_odds_with_and_without_draws() {
    let random = &mut SmallRng::seed_from_u64(2);
    for ending in [Ending::Lose, Ending::Draw] {
        let mostly_onward = |random: &mut SmallRng, at: usize| {
            (at + random.random_range(0..400)).saturating_sub(60)
        };
        assert_agree(&mut wide_table(random, 5000, mostly_onward, ending), Objective::ODDS);
    }
}
