//! Any rules are refused with a message, or compile to code that both solvers can run.
//!
//! What follows a NUL is the game's input.

#![no_main]

use std::error::Error;
use std::time::Duration;

use gunbai_chance::{Objective, Precision};
use gunbai_game::{Budget, Limits, Ratio};
use gunbai_impartial::Play;
use gunbai_rules::{Input, Program, Question};

type Outcome = Result<(), Box<dyn Error>>;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rules, input) = text.split_once('\0').unwrap_or((text, ""));
    if let Err(error) = solve(rules, input) {
        assert!(!error.to_string().is_empty());
    }
});

fn budget() -> Budget {
    let mut limits = Limits::default();
    (limits.states, limits.memory) = (Some(300), Some(2 << 30));
    limits.time = Some(Duration::from_millis(200));
    Budget::new(limits)
}

fn solve(rules: &str, input: &str) -> Outcome {
    let budget = budget();
    let mut program = Program::new("fuzz.game", rules, &[], Question::Start, budget.clone())?;
    program.read(&mut Input::new("input", input.into()))?;
    let start = program.position()?;
    let by_chance = [Objective::ODDS, Objective::EXPECTATION]
        .map(|objective| with_chance(&mut program, objective, &start, &budget));
    let listed = with_distribution(&mut program, &start, &budget);

    let play = if rules.len().is_multiple_of(4) { Play::Misere } else { Play::Normal };
    let mut solver = gunbai_impartial::Solver::new(program, play, budget);
    solver.solve(&start)?;
    solver.winning_moves(&start, 10)?;
    by_chance.into_iter().chain([listed]).collect()
}

/// The bounds must hold the exact value.
fn with_chance(
    game: &mut Program,
    objective: Objective,
    start: &[Vec<i64>],
    budget: &Budget,
) -> Outcome {
    let mut solver = gunbai_chance::Solver::new(game, objective, start, budget.clone())?;
    let estimate = solver.bounds(&Precision::digits(9))?;
    for (bounds, exact) in estimate.bounds.iter().zip(solver.exact()?) {
        assert!(bounds.low <= exact && exact <= bounds.high, "{exact} is outside {bounds:?}");
    }
    Ok(())
}

/// A whole distribution must have the expectation for its mean.
fn with_distribution(game: &mut Program, start: &[Vec<i64>], budget: &Budget) -> Outcome {
    let start = start.get(..1).ok_or("nothing")?;
    let mut solver =
        gunbai_chance::Solver::new(game, Objective::EXPECTATION, start, budget.clone())?;
    let found = solver.distribution(&(Ratio::ONE / Ratio::from(100)))?;
    if found.outcomes.last().is_some_and(|last| last.at_most.is_one()) && found.below.is_zero() {
        let terms = found.outcomes.iter().map(|outcome| &outcome.score * &outcome.chance);
        let mean = terms.fold(Ratio::ZERO, |sum, term| sum + term);
        assert_eq!(solver.exact()?, [gunbai_chance::Value::Finite(mean)]);
    }
    Ok(())
}
