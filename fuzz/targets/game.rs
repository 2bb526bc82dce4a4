//! Any rules are refused with a message, or compile to code that both solvers can run.
//!
//! What follows a NUL is the game's input.

#![no_main]

use std::error::Error;
use std::time::Duration;

use gunbai_chance::{Decisions, Listing, Objective, Precision};
use gunbai_game::{Budget, Game, Limits, Ratio};
use gunbai_impartial::Play;
use gunbai_rules::{Input, Instance, Question, Rules, Source, Tuning};

type Outcome = Result<(), Box<dyn Error>>;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rules, input) = text.split_once('\0').unwrap_or((text, ""));
    if let Err(error) = solve(rules, input) {
        assert!(!error.to_string().is_empty());
    }
});

fn budget() -> Budget {
    Budget::new(Limits {
        states: Some(300),
        memory: Some(2 << 30),
        time: Some(Duration::from_millis(200)),
        own_memory: None,
    })
}

fn solve(rules: &str, input: &str) -> Outcome {
    let budget = budget();
    let query =
        Rules::new(Source::new("fuzz.game", rules), &budget)?.query(Question::Start, &budget)?;
    let mut program = Instance::new(&query, budget.clone());
    program.tune(Tuning::TINY);
    program.read(&mut Input::new("input", input.into()))?;
    let start: Vec<Vec<i64>> =
        program.parts(&query)?.chunks(program.width()).map(Into::into).collect();
    let by_chance = [Objective::ODDS, Objective::EXPECTATION]
        .map(|objective| with_chance(&mut program, objective, &start, &budget));
    let named = with_outcomes(&mut program, &start, &budget);
    let listed = with_distribution(&mut program, &start, &budget);

    let play = if rules.len().is_multiple_of(4) { Play::Misere } else { Play::Normal };
    let mut solver = gunbai_impartial::Solver::new(program, play, budget);
    let quick = solver.who_wins(&Vec::from_iter(start.iter().map(Vec::as_slice)));
    let winner = solver.solve(&start)?.winner;
    assert_eq!(quick.unwrap_or(winner), winner);
    solver.best_moves(&start, 10)?;
    by_chance.into_iter().chain([named, listed]).collect()
}

/// The bounds must hold the graph's exact value, whether they come from the graph or from a kernel.
fn with_chance(
    game: &mut Instance,
    objective: Objective,
    start: &[Vec<i64>],
    budget: &Budget,
) -> Outcome {
    let mut all = Vec::new();
    for decisions in [Decisions::AtFirstStart, Decisions::Everywhere] {
        let mut solver =
            gunbai_chance::Solver::new(&mut *game, objective, start, decisions, budget.clone())?;
        all.extend(solver.bounds(&Precision::digits(9))?.bounds);
    }
    let mut solver =
        gunbai_chance::Solver::new(game, objective, start, Decisions::Everywhere, budget.clone())?;
    for (bounds, exact) in all.iter().zip(solver.exact()?.into_iter().cycle()) {
        assert!(bounds.low <= exact && exact <= bounds.high, "{exact} is outside {bounds:?}");
    }
    Ok(())
}

/// A whole distribution must have the expectation for its mean.
fn with_distribution(game: &mut Instance, start: &[Vec<i64>], budget: &Budget) -> Outcome {
    let start = start.get(..1).ok_or("nothing")?;
    let mut solver = gunbai_chance::Solver::new(
        game,
        Objective::EXPECTATION,
        start,
        Decisions::Everywhere,
        budget.clone(),
    )?;
    let found = solver.distribution(&Listing::exact(Ratio::ONE / Ratio::from(100)))?;
    if found.outcomes.last().is_some_and(|last| last.at_most().is_one()) && found.below.is_zero() {
        let terms = found.outcomes.iter().map(|outcome| &outcome.score * &outcome.chance);
        let mean = terms.fold(Ratio::ZERO, |sum, term| sum + term);
        assert_eq!(solver.exact()?, [gunbai_chance::Value::Finite(mean)]);
    }
    Ok(())
}

/// The outcomes must add up to 1, and every decision must have words.
fn with_outcomes(game: &mut Instance, start: &[Vec<i64>], budget: &Budget) -> Outcome {
    let start = start.get(..1).ok_or("nothing")?;
    let mut solver = gunbai_chance::Solver::new(
        game,
        Objective::OUTCOMES,
        start,
        Decisions::Everywhere,
        budget.clone(),
    )?;
    let found = solver.outcomes(0.0)?.distribution;
    assert!(found.outcomes.last().is_some_and(|last| last.at_most().is_one()), "{found:?}");
    for decision in solver.strategy() {
        assert!(!solver.game().describe(decision.position).contains('\n'));
        if let gunbai_chance::Target::Position(target, _) = decision.target {
            assert!(
                solver
                    .game()
                    .written_offer(target)
                    .is_none_or(|offer| !offer.target.contains('\n'))
            );
        }
    }
    Ok(())
}
