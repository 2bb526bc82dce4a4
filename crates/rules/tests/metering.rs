//! Counting the work of the rules, and the numbers at which they may change.

use gunbai_game::{Budget, Error, Game, Limit, Offer};
use gunbai_rules::{Instance, Question, Rules, Source};

fn metered(text: &str, budget: &Budget) -> Instance {
    let rules = Rules::new(Source::new("test.game", text), &Budget::default()).unwrap();
    let query = rules.metered_query(Question::Position("s(0)"), &Budget::default()).unwrap();
    Instance::new(&query, budget.clone())
}

#[test]
fn a_loop_spends_steps_even_if_it_offers_nothing() {
    let budget = Budget::default().share(1_000_000);
    let mut game =
        metered("state s(n) { let k = 0; while k != n { k = (k + 1) % 5000 } }", &budget);
    let mut spent = |n| {
        let before = budget.steps_left().unwrap();
        game.expand(&[n], &mut Offer::new(1)).map(|()| before - budget.steps_left().unwrap())
    };
    let [short, long, again] = [100, 4000, 4000].map(|n| spent(n).unwrap());
    assert!(long > 20 * short && long == again, "{short} {long} {again}");
    assert!(matches!(spent(-1), Err(Error::Limit(Limit::Time))));
}

#[test]
fn the_largest_constant_is_found_however_it_is_written() {
    for (condition, size) in [
        ("n > 5000", 5000),
        ("n == 255 * 257", 65_535),
        ("n > 10 ** 9", 1_000_000_000),
        ("n > k * k", 490_000),
        ("{ let m = 30; n > m * k }", 21_000),
        ("n in take", 9000),
        ("n >> 40 == 1", 1 << 40),
        ("n // 1000 > 1000", 1_000_000),
        ("n * 0.000000001 <= 1", 1_000_000_000),
        ("n / 1000 / 1000 / 1000 <= 1", 1_000_000_000),
        ("{ let tiny = 1 / k; tiny * n > 100 }", 70_000),
        ("isqrt(n) > 300", 90_000),
        ("bit_length(n) > 20", 1 << 20),
        ("is_late(n)", 7777),
        ("n % 3 == 0", 3),
    ] {
        let text = format!(
            "param k = 700
             let take = [1, 9000]
             fn is_late(n) {{ return n > 7777 }}
             state s(n) {{ if n > 0 and ({condition}) {{ move s(n - 1) score 10 ** 15 }} }}"
        );
        assert_eq!(metered(&text, &Budget::default()).scale(), Some(size), "{condition}");
    }
}
