//! Loops of chances and of scored decisions are ranges, which are read in blocks. The same loop over a
//! list is not, and asking for the strategy builds the whole graph.

use gunbai_ask::{
    Accuracy, Budget, Chance, Evaluate, Game, Measure, Prime, Solve, Source, WhoWins,
};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

fn compile(rules: &str) -> Game {
    Game::new(&Source::new("test.game", rules), &Budget::default()).unwrap()
}

#[test]
fn a_range_is_worth_what_its_members_are() {
    let games = std::env::var("NAIVE_GAMES").map_or(40, |count| count.parse().unwrap());
    for seed in 0..games {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let (step, score) = (rng.random_range(1..3), rng.random_range(-2..3));
        let slope = *[0, 1, -3, 5_000_000_000i64].choose(rng).unwrap();
        let onward = format!("s(n - {step} * k)");
        let ending = ["win", "lose"].choose(rng).unwrap();
        let any = match rng.random() {
            true => format!("if k > 20 + n % 9 {{ {ending} }} else {{ {onward} }}"),
            false => onward.clone(),
        };
        let score = format!("score {score} + {slope} * k");
        let modulo = Accuracy::Modulo(Prime::new(998_244_353).unwrap());
        let (low, offer, accuracy) = match seed % 4 {
            0 => (1, format!("move {onward} {score}"), Accuracy::Exact),
            1 => (1, format!("choose {any} {score}"), Accuracy::Exact),
            2 => (0, format!("chance 1 / (top + 1): {any} {score}"), modulo),
            _ => (1, format!("chance 1 / top: pass {any} {score}"), modulo),
        };
        let rules = |over: &str| {
            format!(
                "state s(n) {{
                   score n * n % 7 - 3
                   let top = 1 + (n * n + {seed}) % 60
                   if n < 0 and n % 3 == 0 {{ win }}
                   if n >= 0 {{ for k in {over} {{ {offer} }} }}
                 }}"
            )
        };
        let games = [rules(&format!("{low}..=top")), rules(&format!("[k for k in {low}..=top]"))]
            .map(|rules| compile(&rules));
        for measure in [Measure::Odds, Measure::Expectation] {
            let mut question = Evaluate::new(Some("s(150)"), Chance::new(measure));
            (question.chance.accuracy, question.chance.minimise) = (accuracy, rng.random());
            let figures =
                [(0, false), (0, true), (1, true)].map(|(game, with_strategy): (usize, _)| {
                    question.with_strategy = with_strategy;
                    games[game].ask(&question, None, &Budget::default()).unwrap().figure
                });
            assert_eq!([&figures[0], &figures[1]], [&figures[2]; 2], "seed {seed}");
        }
    }
}

#[test]
fn a_long_range_of_chances_takes_little_time_and_memory() {
    for offers in [
        "for k in 0..=n { chance 1 / (n + 1): s(k) score 1 }",
        "chance k in 0..=n: if k == 0 { end } else { s(k) } score 1",
    ] {
        // One more than the harmonic number.
        assert_eq!(expectation(offers), "13.0901");
    }
}

#[test]
fn so_does_a_long_range_whose_score_varies() {
    // Each step scores its length, so every play scores the same.
    assert_eq!(expectation("chance k in 1..=n: s(n - k) score k"), "100000.0000");
    // Leaving one stone costs 1, and makes the opponent take it, for 1 - 7.
    assert_eq!(expectation("for k in 1..=n { move s(n - k) score k - 7 }"), "99998.0000");
}

/// At 100,000, where reading every option would take hours.
fn expectation(offers: &str) -> String {
    let game = compile(&format!("state s(n) {{ if n > 0 {{ {offers} }} }}"));
    let mut question = Evaluate::new(Some("s(100000)"), Chance::new(Measure::Expectation));
    question.chance.accuracy = Accuracy::Digits(4);
    let limits = gunbai_ask::Limits { memory: Some(2 << 30), ..Default::default() };
    game.ask(&question, None, &Budget::new(limits)).unwrap().figure.to_string()
}

#[test]
fn stopping_at_the_first_winning_move_finds_the_same_winner() {
    for seed in 0..200u64 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let mut rules = String::from("state s(n) {\n");
        for _ in 0..5 {
            let (step, at) = (rng.random_range(1..6), rng.random_range(0..30));
            rules += &match rng.random_range(0..12) {
                0 => {
                    format!("if n == {at} {{ {} }}\n", ["win", "lose", "end"].choose(rng).unwrap())
                }
                1 => format!("if n == {at} {{ move s(n + {step}) }}\n"),
                2 => format!("if n == {at} + 9 {{ move s({step}) + s(3) }}\n"),
                3 => format!("if n > {at} {{ choose s(n - 1) }}\n"),
                _ => {
                    format!("if n >= {step} and (n * n + {at}) % 5 > 0 {{ move s(n - {step}) }}\n")
                }
            };
        }
        rules += "}";
        let (quick, plain) = (compile(&rules), compile(&rules));
        for position in ["s(12)", "s(40)", "s(25)"] {
            let (mut brief, mut full) = (WhoWins::new(Some(position)), Solve::new(Some(position)));
            if seed % 2 == 0 {
                (brief.play, full.play) = (gunbai_ask::Play::Misere, gunbai_ask::Play::Misere);
            }
            if let Ok(solution) = plain.ask(&full, None, &Budget::default()) {
                assert_eq!(
                    quick.ask(&brief, None, &Budget::default()).unwrap(),
                    solution.winner,
                    "{rules}"
                );
            }
        }
    }
}
