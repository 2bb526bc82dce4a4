//! A limit can be reached at any moment, even halfway through the compiling of an expression.

use std::time::{Duration, Instant};

use gunbai_ask::{Budget, Chance, Evaluate, Game, Measure, Source};

#[test]
fn a_question_that_is_cancelled_at_any_moment_stops_or_is_right() {
    let sums = "len([y for y in 0..n]) + ".repeat(30);
    let rules = format!("state s(n) {{ if n == 0 {{ end }}; chance 1: s(n - 1) score {sums} 0 }}");
    let question = Evaluate::new(Some("s(2)"), Chance::new(Measure::Expectation));
    let ask = |delay: Option<Duration>| {
        let game = Game::new(&Source::new("", &*rules), &Budget::default()).unwrap();
        let (budget, start) = (Budget::default(), Instant::now());
        std::thread::scope(|scope| {
            scope.spawn(|| delay.map(std::thread::sleep).map(|()| budget.cancel()));
            match game.ask(&question, None, &budget) {
                Ok(answer) => assert_eq!(answer.figure.to_f64(), Some(90.0)),
                Err(error) => assert!(budget.check().is_err(), "{error}"),
            }
            start.elapsed()
        })
    };
    let whole = ask(None);
    // Translating comes first, and is a small share of the time.
    (0..100).for_each(|step| _ = ask(Some(whole * step / 1000)));
}
