//! Holds the solver to naive twins, on random rules that take each of its paths.

mod by_hand;
mod grundy;
mod heaps;
mod winners;

use gunbai_game::{Budget, Ending, Game, Offer, Turn};
use gunbai_rules::{Instance, Query, Question, Rules, Source};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

type Sum = Vec<Vec<i64>>;
type Choice = (Turn, Option<Ending>, Sum);

fn compile(text: &str, question: Question) -> (Instance, Query) {
    let budget = Budget::default();
    let query = Rules::new(Source::new("test.game", text), &budget)
        .and_then(|rules| rules.query(question, &budget))
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    (Instance::new(&query, budget), query)
}

fn rounds(usual: u64) -> impl Iterator<Item = SmallRng> {
    let count = std::env::var("NAIVE_GAMES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(SmallRng::seed_from_u64)
}

/// Some of `rules`, one to a line, with a number from 1 to 4 for each `?`.
fn some_of(rules: &[&str], counts: std::ops::Range<usize>, rng: &mut SmallRng) -> String {
    let count = rng.random_range(counts);
    let lines: Vec<&str> = (0..count).map(|_| rules[rng.random_range(0..rules.len())]).collect();
    let text = lines.join("\n") + "\n";
    text.chars().map(|c| if c == '?' { rng.random_range('1'..='4') } else { c }).collect()
}

/// How a position ends the game, and each of its choices one by one.
fn choices(game: &mut Instance, position: &[i64]) -> (Option<Ending>, Vec<Choice>) {
    let mut offer = Offer::new(game.width());
    game.expand(position, &mut offer).unwrap();
    let (mut all, mut target) = (Vec::new(), Vec::new());
    for branch in offer.branches() {
        for index in 0..branch.count() {
            branch.target(index, &mut target);
            all.push((
                branch.turn(),
                branch.ending(),
                target.chunks(game.width()).map(<[i64]>::to_vec).collect(),
            ));
        }
    }
    (offer.ending(), all)
}
