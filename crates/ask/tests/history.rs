//! An answer depends on its question alone. One game is asked a random series of questions, some of
//! them cut short, and must answer each as a new game does.

mod random_rules;

use std::time::Duration;

use gunbai_ask::{
    Budget, Chance, Check, Count, Distribute, Evaluate, Game, Limit, Limits, Match, Measure,
    Period, Play, Player, Question, Solve, Source, Tabulate, WhoWins,
};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use self::random_rules::random_rules;

fn compile(rules: &str) -> Game {
    Game::new(&Source::new("test.game", rules), &Budget::default()).unwrap()
}

#[track_caller]
fn compare<Q: Question<Answer: std::fmt::Debug> + std::fmt::Debug>(
    used: &Game,
    rules: &str,
    question: &Q,
) -> bool {
    let answer = |game: &Game| {
        let answer = game.ask(question, None, &Budget::default());
        answer.map(|answer| format!("{answer:?}")).map_err(|_| ())
    };
    let expected = answer(&compile(rules));
    assert_eq!(answer(used), expected, "{question:?} of\n{rules}");
    expected.is_ok()
}

#[test]
fn earlier_questions_change_no_answer() {
    let games = std::env::var("NAIVE_GAMES").map_or(40, |count| count.parse().unwrap());
    let mut answered = 0;
    for seed in 0..games {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let rules = random_rules(rng);
        let game = compile(&rules);
        for _ in 0..16 {
            let (a, b) = (rng.random_range(0..5), rng.random_range(0..40));
            let position = match rng.random_range(0..4) {
                0 => format!("s({a}, {b}) + s({}, {})", rng.random_range(0..5), b % 5),
                _ => format!("s({a}, {b})"),
            };
            let mut solve = Solve::new(Some(&position));
            solve.play = if rng.random_ratio(1, 6) { Play::Misere } else { Play::Normal };
            answered += u64::from(match rng.random_range(0..10) {
                5 => {
                    let aim = rng.random_bool(0.5).then_some(Measure::Odds);
                    let (user, play) = (Some(Player::Second), solve.play);
                    compare(
                        &game,
                        &rules,
                        &Match { aim, user, play, ..Match::new(Some(&position)) },
                    )
                }
                4 => compare(&game, &rules, &Count::new(&format!("s(0..={a}, 0..{b})"))),
                3 => compare(&game, &rules, &Distribute::new(Some(&position))),
                0 => compare(&game, &rules, &WhoWins::new(Some(&position))),
                1 => compare(&game, &rules, &Tabulate::new(&format!("s({a}, 0..{b})"))),
                2 => compare(
                    &game,
                    &rules,
                    &Evaluate::new(Some(&position), Chance::new(Measure::Odds)),
                ),
                _ => compare(&game, &rules, &solve),
            });
        }
    }
    assert!(answered > 11 * games, "{answered}");
}

#[test]
fn a_period_is_given_only_if_the_question_itself_would_prove_it() {
    // The code 0.16, whose period takes half a million values to prove.
    let game = compile(
        "state h(n) {
           if n == 1 { move nothing }
           if n > 2 { move h(n - 2) }
           for left in 1..n - 2 { move h(left) + h(n - 2 - left) }
         }",
    );
    let period =
        |position| game.ask(&Solve::new(Some(position)), None, &Budget::default()).unwrap().period;
    assert!(matches!(period("h(10 ** 9)"), Some(Period::Grundy(found)) if found.length == 149_459));
    assert_eq!(period("h(300)"), None);
}

#[test]
fn a_question_that_was_cut_short_leaves_good_values() {
    for (rules, position) in [
        (
            "state s(a, b) { if a > 0 { move s(a - 1, a + b) }; for k in 1..=b // 2 { move s(a, b - k) } }",
            "s(150, 150)",
        ),
        (
            "state s(a, b) { for k in 1..=a { move s(a - k, b) }; for k in 1..=b { move s(a, b - k) } }",
            "s(500, 400)",
        ),
        (
            "state s(n) { for k in 1..=min(n, 3) { choose s(n - k); move s(n - k) } }",
            "s(60) + s(50) + s(40)",
        ),
        ("state s(n) { for k in 1..(n + 1) // 2 { move s(k) + s(n - k) } }", "s(30000)"),
    ] {
        let (game, question) = (compile(rules), Solve::new(Some(position)));
        let answer = (0..).find_map(|tries| {
            let limits =
                Limits { time: Some(Duration::from_micros(300 * tries)), ..Default::default() };
            let answer = game.ask(&question, None, &Budget::new(limits));
            answer.inspect_err(|error| assert_eq!(error.limit(), Some(Limit::Time))).ok()
        });
        assert_eq!(answer, compile(rules).ask(&question, None, &Budget::default()).ok());
    }
}

#[test]
fn earlier_positions_do_not_count_against_a_limit() {
    let game = compile("state s(a, b) { if b > 0 { move s(a, b - 1) } }");
    let limits = Limits { states: Some(150), ..Default::default() };
    for row in 0..5 {
        let question = WhoWins::new(Some(&format!("s({row}, 100)")));
        game.ask(&question, None, &Budget::new(limits)).unwrap();
    }
}

#[test]
fn another_thread_can_cancel_one_question_while_it_asks_its_own() {
    let (game, budget) = (compile("state s(n) { while n > 0 {} }"), Budget::default());
    std::thread::scope(|scope| {
        let endless = scope.spawn(|| game.ask(&WhoWins::new(Some("s(1)")), None, &budget));
        game.ask(&WhoWins::new(Some("s(0)")), None, &Budget::default()).unwrap();
        budget.cancel();
        assert_eq!(endless.join().unwrap().unwrap_err().limit(), Some(Limit::Cancelled));
    });
}

#[test]
fn a_guess_is_tested_as_far_whatever_was_asked_before() {
    let game = compile("state s(n) { for d in 1..n { if n % d == 0 { move s(n - d) } } }");
    let question = Check::new("s(1..20)", "n % 2 == 0");
    let reach = || game.ask(&question, None, &Budget::default()).unwrap().reach;
    let first = reach();
    assert!(first[0] > 5000 && reach() == first, "{first:?}");
}
