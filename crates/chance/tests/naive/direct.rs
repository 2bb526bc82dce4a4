//! The ways that keep no whole graph, and interval iteration, against those that the oracle checks.

use gunbai_chance::{Decisions, Objective, Precision, Prime, Solver, Value};
use gunbai_game::{Budget, Ending, Error, Game, Offer, Ratio, Turn};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::table::{Branch, Row, Table, To, random_table, ratio};
use crate::{assert_within, residue, seeds, solver, solver_for};

fn hasty<'a>(table: &'a mut Table, objective: Objective, starts: &[usize]) -> Solver<'a> {
    solver_for(Decisions::AtFirstStart, table, objective, starts)
}

/// Every branch leads onward, but for some chances that repeat their position.
fn without_cycles(random: &mut SmallRng, size: usize, has_chance: bool) -> Table {
    let mut table = random_table(random, size, 0.3);
    for (at, row) in table.0.iter_mut().enumerate() {
        for (index, branch) in row.branches.iter_mut().enumerate() {
            branch.probability = branch.probability.take().filter(|_| has_chance);
            branch.to = match branch.to {
                To::Position(..) if index > 0 && branch.probability.is_some() && at % 5 == 0 => {
                    To::Position(at, Turn::Stays)
                }
                To::Position(next, turn) if at + 1 + next % 9 < size => {
                    To::Position(at + 1 + next % 9, turn)
                }
                To::Position(..) => To::End(Ending::Win),
                ending => ending,
            };
        }
    }
    table
}

#[test]
fn evaluating_while_exploring_gives_the_graphs_answers() {
    let mut unstored = 0;
    for (seed, mut random) in seeds() {
        let mut table = without_cycles(&mut random, 12, seed % 2 == 0);
        let objective = [Objective::ODDS, Objective::EXPECTATION][seed as usize / 2 % 2]
            .minimised(random.random());
        let expected = solver(&mut table, objective, &[0, 3]).exact().unwrap();
        let mut quick = hasty(&mut table, objective, &[0, 3]);
        assert_eq!(quick.exact().unwrap(), expected, "seed {seed}");
        let decision = quick.decision(0).map(|decision| format!("{decision:?}"));
        unstored += usize::from(decision.is_some() && quick.strategy().next().is_none());
        drop(quick);

        // The decision is one of those that attain the value.
        let mut whole = solver(&mut table, objective, &[0]);
        let options = whole.add_options(|_, option| format!("{option:?}")).unwrap();
        let at = options.iter().position(|option| Some(option) == decision.as_ref());
        assert_eq!(at.is_none(), options.is_empty(), "seed {seed}");
        assert_eq!(whole.exact().unwrap()[at.map_or(0, |at| at + 1)], expected[0], "seed {seed}");
        drop(whole);
        for prime in [3, 998_244_353, (1 << 63) - 25] {
            let found =
                hasty(&mut table, objective, &[0, 3]).modulo(Prime::new(prime).unwrap()).unwrap();
            assert!(
                found
                    .into_iter()
                    .map(Result::ok)
                    .eq(expected.iter().map(|value| residue(value, prime))),
                "seed {seed}"
            );
        }
    }
    assert!(unstored > seeds().count() / 8, "{unstored}");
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
fn bounds_in_doubles_hold_the_true_value() {
    let random = &mut SmallRng::seed_from_u64(1);
    for objective in [Objective::ODDS, Objective::EXPECTATION, Objective::ODDS.minimised(true)] {
        let onward = |random: &mut SmallRng, at| at + random.random_range(1..200);
        assert_agree(&mut wide_table(random, 9000, onward, Ending::Lose), objective);
    }
}

#[test]
fn tiny_odds_between_two_players_keep_their_digits_without_a_graph() {
    let branch = |chance, to| Branch { probability: Some(ratio(chance)), to, score: Ratio::ZERO };
    let row = |at: usize| {
        let onward =
            if at < 40 { To::Position(at + 1, Turn::Passes) } else { To::End(Ending::Win) };
        let first_loses = To::End(if at.is_multiple_of(2) { Ending::Lose } else { Ending::Win });
        Row {
            branches: vec![branch("1/10", onward), branch("9/10", first_loses)],
            ..Row::default()
        }
    };
    let mut table = Table((0..=40).map(row).collect());
    let exact = solver(&mut table, Objective::ODDS, &[0]).exact().unwrap().remove(0);
    let mut quick = hasty(&mut table, Objective::ODDS, &[0]);
    let precision = Precision::tolerance(ratio("1/1000000")).unwrap();
    let found = quick.bounds(&precision).unwrap().bounds.remove(0);
    assert!(found.low <= exact && exact <= found.high, "{found:?}");
    assert_within(&found, "1/1000000");
    assert!(found.low > Value::Finite(Ratio::ZERO), "{found:?}");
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

/// Each turn is a walk of its own, which ends in one of the next two turns.
struct Turns {
    /// Whether a kind of position starts the turn. If not, only its first step tells it.
    has_start: bool,
    expanded: u64,
}

impl Turns {
    fn start(&self, turn: i64) -> [i64; 3] {
        if self.has_start { [0, turn, 0] } else { [1, turn, 500] }
    }
}

impl Game for Turns {
    fn width(&self) -> usize {
        3
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        self.expanded += 1;
        match *position {
            [_, 0, _] => return Ok(()),
            [0, turn, _] => offer.add_choice(&[1, turn, 500]),
            [_, turn, left @ ..=1] => offer.add_move(&self.start((turn - 1 - left).max(0))),
            [_, turn, left] => (1..=2).for_each(|step| offer.add_move(&[1, turn, left - step])),
            _ => unreachable!("it has three integers"),
        }
        offer.score_branch(((position[1] * 7 + position[2] * 3) % 11).into());
        Ok(())
    }
}

/// A miss resets the run only in the last lives, which are all that is watched for turns.
struct Streak {
    expanded: u64,
}

impl Game for Streak {
    fn width(&self) -> usize {
        2
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        self.expanded += 1;
        if let [lives @ 1..=i64::MAX, run @ 0..200] = *position {
            offer.add_choice(&[lives, run + 1]);
            offer.add_choice(&[lives - 1, run * (lives / 400) / 4]);
        }
        Ok(())
    }
}

#[test]
fn positions_that_turn_out_to_be_shared_are_not_solved_again_in_every_turn() {
    let mut game = Streak { expanded: 0 };
    let mut solver = Solver::new(
        &mut game,
        Objective::ODDS,
        [[900, 0]],
        Decisions::AtFirstStart,
        Budget::default(),
    )
    .unwrap();
    assert_eq!(solver.exact().unwrap(), [Value::Finite(Ratio::ZERO)]);
    drop(solver);
    assert!(game.expanded < 4 * 900 * 200, "{}", game.expanded);
}

#[test]
fn the_positions_within_a_turn_are_forgotten_and_solved_only_once() {
    let value = |has_start, decisions| -> (Vec<Value>, u64, u64) {
        let (mut game, budget) = (Turns { has_start, expanded: 0 }, Budget::default());
        let start = game.start(800);
        let mut solver =
            Solver::new(&mut game, Objective::EXPECTATION, [start], decisions, budget.clone())
                .unwrap();
        let values = solver.exact().unwrap();
        drop(solver);
        (values, budget.states(), game.expanded)
    };
    for has_start in [true, false] {
        let [(whole, ..), (quick, held, expanded)] =
            [Decisions::Everywhere, Decisions::AtFirstStart].map(|kept| value(has_start, kept));
        assert_eq!(quick, whole);
        assert!(held < 800 * 502 * 2 / 3 && expanded < 2 * 800 * 502, "{held} {expanded}");
    }
}
