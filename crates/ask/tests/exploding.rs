//! Exploding dice against the same dice with a cap, which are tables that the twin of the rules has checked.
//! `DICE` sets how many each test tries.

use std::collections::BTreeMap;

use gunbai_ask::{Budget, Chance, Distribute, Distribution, Evaluate, Game, Measure, Source};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

/// `X` is a die that may explode, `D` any die, and `N` a number.
const DICE: &str = "X¦X¦1d3¦(D + D)¦(D - D)¦(D + N)¦(N - D)¦(2 * D)¦(D // 2)¦(D % 3)¦(D >= N)¦(D > D)¦(D == D)¦\
    abs(D - 5)¦max(D, D)¦min(D, D)¦min(D, N)¦repeat(2, D)¦highest(2, 3, X)¦lowest(2, 4, X)¦highest(1, 2, D)¦\
    faces([D, N])¦(1d2 * X)¦(X * X > N)";

/// Each has an exact answer, although it rolls `R` in its own way.
const STATES: &str = "score R + R - 1¦score if roll(1d2) == 1 { R } else { 2 * R }¦let x = R; score x + 1¦\
    if R + 1 >= N { score 1 }¦if 2 <= R < N { score 1 }¦chance x in D: end score x¦\
    let x = R; if x >= 8 { score 3 } else if x - 1 > N + 1 { score 1 }¦choose end score R; choose end score 4¦\
    let x = R; if x >= N { score 9; end }; score x * x¦let x = N - R; if 0 > x { end }; score x * x¦\
    let x = R; let y = R; score if x < N { if y > 9 { 1 } else { x * y } } else if x == 9 { x } else { 0 }¦\
    for k in 0..2 { let x = R; if x <= N { score x * x } else { break } }¦\
    let x = R; let y = x - 2; if y > N { end }; score y * y¦\
    let x = 0; for k in 0..2 { x += min(R, 3) }; score x¦\
    let x = R; let y = R; let best = max(x, y) - 1; if x == 1 and y == 1 { score -1 } else if best >= N { score 1 }";

/// The text, and its twin in which each die stops exploding once that is less likely than 1e-9.
fn fill(template: &str, depth: u32, random: &mut SmallRng) -> [String; 2] {
    let mut texts = [String::new(), String::new()];
    for letter in template.chars() {
        let parts = match letter {
            'X' => {
                let (sides, times) = *[(2, 30), (3, 19), (6, 12)].choose(random).unwrap();
                let faces = (0..times).flat_map(|again| (1..sides).map(move |face| (again, face)));
                let weight = |again: u32| i64::pow(sides, times - again);
                let (faces, weights): (Vec<i64>, Vec<i64>) = faces
                    .map(|(again, face)| (sides * i64::from(again) + face, weight(again)))
                    .unzip();
                [format!("1d{sides}!"), format!("faces({faces:?}, {weights:?})")]
            }
            'D' if depth == 0 => fill("X", 0, random),
            'D' => fill(Vec::from_iter(DICE.split('¦')).choose(random).unwrap(), depth - 1, random),
            'R' => fill(
                ["roll(X)", "roll(max(X, X))", "roll(X + 1d2)"].choose(random).unwrap(),
                0,
                random,
            ),
            'N' => [random.random_range(2..9); 2].map(|number| format!("{number}")),
            _ => [letter.into(), letter.into()],
        };
        texts.iter_mut().zip(parts).for_each(|(text, part)| *text += &part);
    }
    texts
}

fn tries(usual: u64) -> impl Iterator<Item = SmallRng> {
    (0..std::env::var("DICE").map_or(usual, |count| count.parse().unwrap()))
        .map(SmallRng::seed_from_u64)
}

fn chances(found: &Distribution) -> BTreeMap<String, f64> {
    found.outcomes.iter().map(|row| (row.score.to_string(), row.chance.to_f64_fast())).collect()
}

#[test]
fn dice_that_explode_have_the_chances_and_the_mean_of_their_limit() {
    let mut with_means = 0;
    for mut random in tries(40) {
        let texts = fill("D", 2, &mut random);
        let question = Distribute { digits: Some(7), cut: Some(1e-7), ..Distribute::new(None) };
        let [found, capped] = texts.each_ref().map(|text| {
            let game = Game::new(&Source::dice(text), &Budget::default()).unwrap();
            game.ask(&question, None, &Budget::default())
                .unwrap_or_else(|error| panic!("{error} for {text}"))
        });
        let (own, expected) = (chances(&found), chances(&capped));
        for score in own.keys().chain(expected.keys()) {
            let [a, b] = [&own, &expected].map(|chances| chances.get(score).unwrap_or(&0.0));
            assert!((a - b).abs() < 1e-6, "{a} and not {b} at {score} of {}", texts[0]);
        }
        if let [Some(a), Some(b)] = [found, capped].map(|each| each.moments?.mean.to_f64()) {
            assert!((a - b).abs() < 1e-5, "the mean is {a} and not {b} for {}", texts[0]);
            with_means += 1;
        }
    }
    assert!(with_means > tries(40).count() * 9 / 10, "{with_means}");
}

#[test]
fn a_state_that_scores_or_compares_such_dice_has_an_exact_answer() {
    for (mut random, template) in tries(30).zip(STATES.split('¦').cycle()) {
        let texts = fill(template, 0, &mut random);
        let [found, capped] = texts.each_ref().map(|body| {
            let source = Source::new("", format!("state s() {{ {body} }}"));
            let question = Evaluate::new(Some("s()"), Chance::new(Measure::Expectation));
            let answer = Game::new(&source, &Budget::default()).unwrap().ask(
                &question,
                None,
                &Budget::default(),
            );
            answer.unwrap_or_else(|error| panic!("{error} for {body}")).figure.to_f64().unwrap()
        });
        assert!((found - capped).abs() < 1e-5, "{found} and not {capped} for {}", texts[0]);
    }
}
