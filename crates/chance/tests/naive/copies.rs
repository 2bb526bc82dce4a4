//! Positions with the same future are merged before exact values are found. Residues are found without
//! that, and so are the values of a single copy, which the oracle checks.

use gunbai_chance::{Objective, Player, Prime, Solver, Value};
use gunbai_game::Turn;
use rand::Rng;

use crate::scores::plain_table;
use crate::table::{Branch, Row, Table, To, random_table, ratio};
use crate::{bound_to_strategy, residue, seeds, solver};

const SIZE: usize = 5;
const COPIES: usize = 4;

fn shifted(mut row: Row, by: usize) -> Row {
    for branch in &mut row.branches {
        if let To::Position(at, _) = &mut branch.to {
            *at += by;
        }
    }
    row
}

#[test]
fn copies_of_a_game_have_its_values_and_a_changed_copy_has_its_own() {
    let prime = (1 << 63) - 25;
    let mut compared = 0;
    for (seed, mut random) in seeds() {
        let original = random_table(&mut random, SIZE, if seed % 3 == 0 { 0.3 } else { 0.0 });
        let mut changed = original.clone();
        let at = random.random_range(0..SIZE);
        changed.0[at] = random_table(&mut random, SIZE, 0.0).0.swap_remove(at);
        let objective =
            [Objective::ODDS, Objective::EXPECTATION][seed as usize % 2].minimised(random.random());
        let mut parts = vec![original; COPIES];
        parts[random.random_range(0..COPIES)] = changed;
        let alone = |part: &mut Table| Some(solver(part, objective, &[0]).exact().ok()?.remove(0));
        let Some(expected) = parts.iter_mut().map(alone).collect::<Option<Vec<Value>>>() else {
            continue;
        };

        let rows = parts.iter().enumerate().flat_map(|(copy, part)| {
            part.0.iter().map(move |row| shifted(row.clone(), copy * SIZE))
        });
        let mut whole = Table(rows.collect());
        let starts = Vec::from_iter((0..COPIES).map(|copy| copy * SIZE));
        // One player's endless play and two players' are not answered together.
        let Ok(values) = solver(&mut whole, objective, &starts).exact() else { continue };
        assert_eq!(values, expected, "seed {seed}");
        let residues = solver(&mut whole, objective, &starts).modulo(Prime::new(prime).unwrap());
        let residues = Vec::from_iter(residues.unwrap().into_iter().map(Result::ok));
        assert!(values.iter().map(|value| residue(value, prime)).eq(residues), "seed {seed}");
        compared += 1;
    }
    assert!(compared > seeds().count() * 2 / 3, "{compared}");
}

#[test]
fn each_copy_gets_a_best_strategy() {
    for (seed, mut random) in seeds() {
        let part = random_table(&mut random, 3, 0.3);
        let expected = solver(&mut part.clone(), Objective::ODDS, &[0]).exact().unwrap().remove(0);
        let into = |copy: usize| Branch {
            probability: Some(ratio("1/2")),
            to: To::Position(1 + 3 * copy, Turn::Stays),
            score: 0.into(),
        };
        let start = Row { branches: vec![into(0), into(1)], ..Row::default() };
        let copies = [1, 4]
            .into_iter()
            .flat_map(|by| part.0.iter().map(move |row| shifted(row.clone(), by)));
        let whole = Table([start].into_iter().chain(copies).collect());
        for player in [Player::First, Player::Second] {
            let secured = bound_to_strategy(&whole, Objective::ODDS, player, false).odds(0, false);
            assert_eq!(Value::Finite(secured), expected, "seed {seed}, {player:?}");
        }
    }
}

#[test]
fn a_distribution_breaks_ties_as_the_exact_expectation_does() {
    let strategy =
        |solver: &Solver| Vec::from_iter(solver.strategy().map(|one| format!("{one:?}")));
    let mut compared = 0;
    for (seed, mut random) in seeds() {
        let mut table = plain_table(&mut random, 9, 0.0);
        let mut exact = solver(&mut table, Objective::EXPECTATION, &[0]);
        let Ok([Value::Finite(_)]) = exact.exact().as_deref() else { continue };
        let expected = strategy(&exact);
        drop(exact);
        let mut spread = solver(&mut table, Objective::EXPECTATION, &[0]);
        // So large a cut lists only the first total.
        spread.distribution(&gunbai_chance::Listing::exact(ratio("999999/1000000"))).unwrap();
        assert_eq!(strategy(&spread), expected, "seed {seed}");
        compared += usize::from(!expected.is_empty());
    }
    assert!(compared > seeds().count() / 8, "{compared}");
}
