//! A kernel translates expressions in ways of its own, so it too is held to the twin's faults, and to the
//! offers that the twin has checked.

use gunbai_game::kernel::{Arithmetic, Halt, Job, Number, Reason};
use gunbai_game::{Game, Offer, Play, Ratio, Turn};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::{Tally, compare, compile, generate, programs};
use crate::{Engine, Instance};

/// The expected score of a position whose targets offer nothing.
fn expectation(program: &mut Instance, position: &[i64]) -> Option<Ratio> {
    let (mut offer, mut target, mut terms) = (Offer::new(position.len()), Vec::new(), Vec::new());
    program.expand(position, &mut offer).ok()?;
    for branch in offer.branches() {
        for index in 0..branch.count() {
            branch.target(index, &mut target);
            let value =
                if target.is_empty() { Ratio::ZERO } else { expectation(program, &target)? };
            let value = if branch.turn() == Turn::Passes { -value } else { value };
            terms.push((branch.probability(), value + branch.score().unwrap_or(Ratio::ZERO)));
        }
    }
    let options = match terms.first() {
        Some((Some(_), _)) => {
            terms.into_iter().map(|(chance, value)| chance.unwrap() * value).reduce(|a, b| a + b)
        }
        _ => terms.into_iter().map(|(_, value)| value).max(),
    };
    Some(options.unwrap_or(Ratio::ZERO) + offer.score().unwrap_or(Ratio::ZERO))
}

#[test]
fn kernels_of_generated_programs_agree() {
    let (mut agreed, mut faults) = (0, 0);
    for seed in 0..programs(60) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let text = generate::shallow_program(&mut rng);
        let (mut program, mut position) = compile(&text, Engine::Native);
        let arithmetic = [Arithmetic::Ball, Arithmetic::DoubleDouble][seed as usize % 2];
        let job = Job { counts_scores: true, ..Job::new(arithmetic, Play::Normal) };
        for _ in 0..6 {
            let (args, mut tally) = ([(); 2].map(|()| rng.random_range(-3..9)), Tally::default());
            compare(&text, &[args], &mut tally);
            position[1..3].copy_from_slice(&args);
            if tally.agreed + tally.faults == 0 {
                continue;
            }
            match (program.evaluate(&job, &position, false), expectation(&mut program, &position)) {
                (Ok(Number::Real { parts, error }), Some(exact)) => {
                    let [high, low, error] =
                        [parts[0], parts[1], error].map(|part| Ratio::try_from(part).unwrap());
                    let off = high + low - &exact;
                    assert!(
                        -error.clone() <= off && off <= error,
                        "{parts:?} for {exact} at s{args:?} of\n{text}"
                    );
                    agreed += 1;
                }
                (Err(Halt::Fault(_)), None) => faults += 1,
                (Err(Halt::Declined(Reason::LongFraction | Reason::Overflow, _)), _) => break,
                (Err(Halt::Declined(..)), None) => break,
                other => panic!("{other:?} at s{args:?} of\n{text}"),
            }
        }
    }
    assert!(agreed > 60 && faults > 30, "{agreed} {faults}");
}
