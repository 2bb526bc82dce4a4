//! Holds the two engines to one another where the twin cannot judge: in the steps that they count, and in
//! the words of a fault.

use gunbai_game::{Budget, Game, Offer};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::{generate, programs};
use crate::{Engine, Instance, Question, Rules, Source};

/// Some generated loops never end.
const STEPS: u64 = 100_000;

/// At each pair of arguments: the steps that are left, and the fault if there is one.
fn run(text: &str, engine: Engine, arguments: &[[i64; 2]]) -> Vec<(Option<u64>, Option<String>)> {
    let budget = Budget::default();
    let rules = Rules::new(Source::new("test.game", text), &budget).unwrap().with_engine(engine);
    let query = rules.metered_query(Question::Position("s(0, 0)"), &budget).unwrap();
    let mut game = Instance::new(&query, budget.clone());
    let (mut position, first) = (game.parts(&query).unwrap(), game.module().first_argument());
    let at = |args: &[i64; 2]| {
        let share = budget.share(STEPS);
        game.set_budget(share.clone());
        position[first..first + 2].copy_from_slice(args);
        let mut offer = Offer::new(position.len());
        offer.records().keeps_ranges = true;
        let fault = game.expand(&position, &mut offer).err();
        (share.steps_left(), fault.map(|fault| fault.to_string()))
    };
    arguments.iter().map(at).collect()
}

#[test]
fn both_engines_count_the_same_steps_and_word_faults_alike() {
    let generators = [generate::any_program, generate::affine_program, generate::rolling_program];
    let mut faults = 0;
    for seed in 0..programs(150) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let text = generators[seed as usize % generators.len()](&mut rng);
        let arguments = [(); 12].map(|()| [(); 2].map(|()| rng.random_range(-6..20)));
        let native = run(&text, Engine::Native, &arguments);
        assert_eq!(
            run(&text, Engine::Interpreter, &arguments),
            native,
            "at {arguments:?} of\n{text}"
        );
        faults += native.iter().filter(|(_, fault)| fault.is_some()).count();
    }
    assert!(faults > 50, "{faults}");
}
