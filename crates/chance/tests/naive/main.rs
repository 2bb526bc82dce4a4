//! The solver against naive answers. `NAIVE_GAMES` sets how many random games each test tries.

mod copies;
mod iteration;
mod oracle;

mod scores;
mod table;

use std::collections::BTreeMap;

use gunbai_chance::{
    Bounds, Cause, Decision, Decisions, Objective, Player, Precision, Prime, Solver, Target, Value,
};
use gunbai_game::{Budget, Limits, Ratio, Turn};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use self::oracle::Unrolled;
use self::table::{Branch, Row, Table, To, random_table, ratio};

const PRIMES: [u64; 5] = [2, 3, 7, 998_244_353, (1 << 63) - 25];

fn seeds() -> impl Iterator<Item = (u64, SmallRng)> {
    let count = std::env::var("NAIVE_GAMES").map_or(1200, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, SmallRng::seed_from_u64(seed)))
}

fn solver<'a>(table: &'a mut Table, objective: Objective, starts: &[usize]) -> Solver<'a> {
    solver_for(Decisions::Everywhere, table, objective, starts)
}

fn solver_for<'a>(
    decisions: Decisions,
    table: &'a mut Table,
    objective: Objective,
    starts: &[usize],
) -> Solver<'a> {
    // A solver that never settles must fail the test, not hang it.
    static BUDGET: std::sync::LazyLock<Budget> = std::sync::LazyLock::new(|| {
        let limits =
            Limits { time: Some(std::time::Duration::from_secs(900)), ..Default::default() };
        Budget::new(limits)
    });
    Solver::new(table, objective, starts.iter().map(|&at| [at as i64]), decisions, BUDGET.clone())
        .unwrap()
}

fn residue(value: &Value, prime: u64) -> Option<u64> {
    let Value::Finite(value) = value else { return None };
    let ring = dashu_int::fast_div::ConstDivisor::new(prime.into());
    let quotient =
        ring.reduce(value.numerator().clone()) * ring.reduce(value.denominator().clone()).inv()?;
    quotient.residue().try_into().ok()
}

/// Bounds that are infinite or wide agree with anything.
#[track_caller]
fn assert_within(bounds: &Bounds, width: &str) {
    let Bounds { low: Value::Finite(low), high: Value::Finite(high) } = bounds else {
        panic!("{bounds:?} are infinite")
    };
    assert!(low <= high && high - low <= ratio(width), "{bounds:?}");
}

/// Every kind of answer, each from a solver of its own. `None` means that the game is refused.
fn check(
    table: &Table,
    objective: Objective,
    starts: &[usize],
    expected: Option<Vec<Value>>,
    name: &str,
) {
    let mut game = table.clone();
    let exact = solver(&mut game, objective, starts).exact();
    let Some(expected) = expected else {
        let error = exact.expect_err(name);
        assert!(matches!(error.cause, Cause::Endless(_)) && !error.play.is_empty(), "{name}");
        return assert!(
            solver(&mut game, objective, starts).bounds(&Precision::digits(3)).is_err(),
            "{name}"
        );
    };
    assert_eq!(exact.expect(name), expected, "{name}");
    for prime in PRIMES {
        let found = solver(&mut game, objective, starts).modulo(Prime::new(prime).unwrap());
        let residues: Vec<Option<u64>> =
            expected.iter().map(|value| residue(value, prime)).collect();
        assert_eq!(
            Vec::from_iter(found.unwrap().into_iter().map(Result::ok)),
            residues,
            "{name}, modulo {prime}"
        );
    }
    for places in [9, 25] {
        let tolerance = Ratio::from(10).pow(-places);
        let estimate = solver(&mut game, objective, starts)
            .bounds(&Precision::tolerance(tolerance.clone()).unwrap())
            .unwrap();
        assert!(estimate.stopped.is_none(), "{name}");
        for (Bounds { low, high }, value) in estimate.bounds.iter().zip(&expected) {
            assert!(low <= value && value <= high, "{name}: {value} is not in {low} to {high}");
            match (low, high) {
                (Value::Finite(low), Value::Finite(high)) => {
                    assert!(
                        high - low <= &tolerance * Ratio::ONE.max(high.clone()).max(-low),
                        "{name}"
                    );
                }
                _ => assert_eq!(low, high, "{name}"),
            }
        }
    }
}

/// The game in which one player is bound to the solver's strategy.
fn bound_to_strategy(
    table: &Table,
    objective: Objective,
    player: Player,
    counts_scores: bool,
) -> Unrolled {
    let (mut game, mut unrolled) = (table.clone(), Unrolled::new(table, counts_scores));
    let mut solver = solver(&mut game, objective, &[0]);
    solver.exact().unwrap();
    for Decision { position, target, score, .. } in
        solver.strategy().filter(|decision| decision.player == player)
    {
        let to = match target {
            Target::Position(position, turn) => To::Position(position[0] as usize, turn),
            Target::End(ending) => To::End(ending),
        };
        let is_taken =
            |branch: &Branch| branch.to == to && (!counts_scores || branch.score == score);
        let index = table.0[position[0] as usize].branches.iter().position(is_taken).unwrap();
        let options =
            &mut unrolled.0[2 * position[0] as usize + usize::from(player == Player::Second)];
        *options = vec![options[index].clone()];
    }
    unrolled
}

#[test]
fn odds_are_those_of_the_best_strategies() {
    let mut uncertain = 0;
    for (seed, mut random) in seeds() {
        let (size, passing) = if seed % 3 == 0 { (7, 0.0) } else { (5, 0.3) };
        let (table, is_minimised) = (random_table(&mut random, size, passing), random.random());
        let (objective, name) = (Objective::ODDS.minimised(is_minimised), format!("seed {seed}"));
        let expected = [0, 1].map(|at| Unrolled::new(&table, false).odds(2 * at, is_minimised));
        check(&table, objective, &[0, 1], Some(expected.clone().map(Value::Finite).into()), &name);
        for player in [Player::First, Player::Second] {
            let secured = bound_to_strategy(&table, objective, player, false).odds(0, is_minimised);
            assert_eq!(secured, expected[0], "{name}, {player:?}");
        }
        uncertain += usize::from(!expected[0].is_int());
    }
    assert!(uncertain > seeds().count() / 8, "{uncertain}");
}

#[test]
fn expectations_are_those_of_the_best_strategies() {
    let mut kinds = BTreeMap::new();
    for (seed, mut random) in seeds() {
        let (size, passing) = if seed % 4 == 0 { (4, 0.3) } else { (6, 0.0) };
        let (mut table, is_minimised) = (random_table(&mut random, size, passing), random.random());
        // An opponent who only sees the game end is no player, and the oracle leaves that out.
        for row in table.0.iter_mut().filter(|row| passing > 0.0 && row.score.is_zero()) {
            row.score = u8::from(row.branches.is_empty()).into();
        }
        let (objective, name) =
            (Objective::EXPECTATION.minimised(is_minimised), format!("seed {seed}"));
        let expected =
            [0, 1].map(|at| Unrolled::new(&table, true).expectation(2 * at, is_minimised));
        // Two players who can go on for ever have a test of their own.
        let reached = |at| Unrolled::new(&table, true).reachable(2 * at);
        if (0..2).any(|at| expected[at].is_none() && reached(at).iter().any(|node| node % 2 == 1)) {
            continue;
        }
        check(&table, objective, &[0], expected[..1].iter().cloned().collect(), &name);
        check(&table, objective, &[0, 1], expected.iter().cloned().collect(), &name);
        let kind = match &expected[0] {
            Some(Value::Finite(_)) => {
                let secured = bound_to_strategy(&table, objective, Player::First, true)
                    .expectation(0, is_minimised);
                assert_eq!(secured, expected[0], "{name}");
                "finite".into()
            }
            other => format!("{other:?}"),
        };
        *kinds.entry(kind).or_insert(0) += 1;
    }
    assert!(
        kinds.len() == 4 && kinds.values().all(|&count| count > seeds().count() / 50),
        "{kinds:?}"
    );
}

/// Every position scores and has three chances, to targets that `pick` draws, and some a way out.
fn random_chain(
    random: &mut SmallRng,
    size: usize,
    leak: &str,
    pick: fn(&mut SmallRng, usize, usize) -> usize,
) -> Table {
    let row = |at: usize| {
        let leak = if at.is_multiple_of(3) { ratio(leak) } else { Ratio::ZERO };
        let share = (Ratio::ONE - &leak) / Ratio::from(3);
        let targets = [(at + 1) % size, pick(random, at, size), pick(random, at, size)];
        let mut chances = targets.map(|at| (share.clone(), To::Position(at, Turn::Stays))).to_vec();
        chances.push((leak, To::End(gunbai_game::Ending::Draw)));
        let branch = |(chance, to)| Branch { probability: Some(chance), to, score: Ratio::ZERO };
        Row {
            score: random.random_range(-2..4).into(),
            ending: None,
            branches: chances.into_iter().map(branch).collect(),
        }
    };
    Table((0..size).map(row).collect())
}

/// Large enough for every order of elimination, for iteration, and for threads. The exact values
/// are checked by putting them into their equations.
#[test]
fn large_components_satisfy_their_equations() {
    let picks: [fn(&mut SmallRng, usize, usize) -> usize; 3] = [
        |random, _, size| random.random_range(0..size),
        |random, at, size| (at + size + random.random_range(0..7) - 3) % size,
        |random, at, size| if random.random() { random.random_range(at..size) } else { 0 },
    ];
    let mut random = SmallRng::seed_from_u64(0);
    for (kind, pick) in picks.into_iter().enumerate() {
        for (size, leak) in [(400, "1/2"), (120, "1/1000"), (25, table::TINY)] {
            let table = random_chain(&mut random, size, leak, pick);
            let starts: Vec<usize> = (0..size).collect();
            let values =
                solver(&mut table.clone(), Objective::EXPECTATION, &starts).exact().unwrap();
            let value =
                |at: usize| if let Value::Finite(value) = &values[at] { value } else { panic!() };
            for (at, row) in table.0.iter().enumerate() {
                let onward = row.branches.iter().filter_map(|branch| match branch.to {
                    To::Position(next, _) => Some(branch.probability.as_ref()? * value(next)),
                    To::End(_) => None,
                });
                assert_eq!(onward.fold(row.score.clone(), |sum, term| sum + term), *value(at));
            }
            check(
                &table,
                Objective::EXPECTATION,
                &[0],
                Some(values[..1].into()),
                &format!("{kind}, {size}"),
            );
        }
    }
}

#[test]
fn a_hand_written_game_must_keep_the_rules_of_chance() {
    let fault = |probabilities: &[Option<&str>]| {
        let to = To::End(gunbai_game::Ending::Win);
        let branch = |chance: &Option<&str>| Branch {
            probability: chance.map(ratio),
            to,
            score: Ratio::ZERO,
        };
        let mut table = Table(vec![Row {
            branches: probabilities.iter().map(branch).collect(),
            ..Row::default()
        }]);
        let error = solver(&mut table, Objective::ODDS, &[0]).exact().unwrap_err();
        format!("{error} at {}", error.play.concat())
    };
    assert_eq!(fault(&[Some("1/2"), Some("1/3")]), "the chances add up to 5/6, not 1 at [0]");
    assert_eq!(fault(&[Some("3/2"), Some("-1/2")]), "a probability is negative at [0]");
    assert_eq!(fault(&[Some("1"), None]), "one position offers both decisions and chances at [0]");
}
