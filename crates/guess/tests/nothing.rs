//! A wrong formula is far worse than none.

use gunbai_guess::{Table, guess};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

fn sequence(values: impl IntoIterator<Item = i64>) -> Table {
    let mut table = Table::of_numbers(&["n"]);
    (0..).zip(values).for_each(|(n, value)| table.push(&[n], value));
    table
}

fn check_random_tables(seed: u64, length: i64) {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let numbers = sequence((0..length).map(|_| rng.random_range(0..3)));
    let mut truths = Table::of_truths(&["a", "b"]);
    (0..length).for_each(|at| truths.push(&[at / 4, at % 4], rng.random_bool(0.5).into()));
    assert_eq!((guess(&numbers).formula, guess(&truths).formula), (None, None), "{seed}");
}

#[test]
fn short_random_tables_have_no_formula() {
    check_random_tables(0, 12);
    check_random_tables(1, 20);
}

#[test]
fn long_random_tables_have_no_formula() {
    check_random_tables(2, 40);
    check_random_tables(3, 300);
}

#[test]
fn grundys_game_has_no_formula() {
    let mut values: Vec<i64> = Vec::new();
    for n in 0..400usize {
        let options: Vec<i64> = (1..n.div_ceil(2)).map(|k| values[k] ^ values[n - k]).collect();
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    assert_eq!(guess(&sequence(values)).formula, None);
}

#[test]
fn a_pattern_that_breaks_in_the_last_rows_is_refuted() {
    let outcome = guess(&sequence((0..200).map(|n| if n < 190 { n % 3 } else { n % 5 })));
    assert_eq!(outcome.formula, None);
    let refuted = outcome.refuted.unwrap();
    assert_eq!((refuted.formula.to_string(), refuted.arguments), ("n % 3".into(), vec![190]));
}
