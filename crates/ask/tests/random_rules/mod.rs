//! Random games without chance, of one state `s(a, b)`.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

/// Only some positions can reach each ending, choice or cycle.
pub fn random_rules(rng: &mut SmallRng) -> String {
    let mut rules = String::from("state s(a, b) {\n");
    for _ in 0..rng.random_range(3..8) {
        let (row, column, step) =
            (rng.random_range(1..5), rng.random_range(0..14), rng.random_range(1..4));
        let ending = ["win", "win", "lose", "end"].choose(rng).unwrap();
        rules += &match rng.random_range(0..9) {
            0 | 1 => format!("if b >= {step} {{ move s(a, b - {step}) }}"),
            2 => format!("if a > 0 and b % 3 == {} {{ move s(a - 1, b) }}", step - 1),
            3 => "for k in 1..=b // 2 { move s(a, b - k) }".into(),
            4 | 5 => format!("if a == {row} and b == {column} {{ {ending} }}"),
            6 => format!("if a == {row} and b == {column} {{ move s(a, b + {step}) }}"),
            7 => format!("if a == {row} and b > {column} {{ choose s(a, b - 1) }}"),
            _ => format!("if a == {row} and b == {column} {{ move s(0, 2) + s(0, {step}) }}"),
        };
        rules.push('\n');
    }
    rules + "}"
}
