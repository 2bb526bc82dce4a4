//! Rules that analysis takes for a game on heaps, against the moves that they really offer.

use std::collections::BTreeSet;

use gunbai_game::{Budget, Game, Offer};
use gunbai_impartial::{Heaps, Play, Solver};
use gunbai_rules::{Instance, Question};
use rand::Rng;
use rand::seq::IndexedRandom;

const HELPERS: &str = "let take = [2, 5, 6]
let code = [0, 1, 3, 7]
fn fits(k, n) { for j in 0..n + 1 { if j >= k { return true } }; return false }
fn twenty() { for i in 0..100 { if i >= 20 { return [i] } }; return [0] }";

fn compile(body: &str) -> Instance {
    let text = format!("{HELPERS}\nstate s(n) {{\n{body}\n}}");
    super::compile(&text, Question::Position("s(0)")).0
}

/// Each move as the heaps that it leaves, with 0 for none.
fn offered(program: &mut Instance, heap: i64) -> BTreeSet<Vec<i64>> {
    let (mut offer, mut moves) = (Offer::new(1), BTreeSet::new());
    program.expand(&[heap], &mut offer).unwrap();
    assert_eq!(offer.ending(), None);
    for (branch, index) in
        offer.branches().flat_map(|branch| (0..branch.count()).map(move |index| (branch, index)))
    {
        let mut parts = Vec::new();
        branch.target(index, &mut parts);
        parts.retain(|&part| part > 0);
        parts.resize(parts.len().max(2), 0);
        parts.sort_unstable();
        moves.insert(parts);
    }
    moves
}

/// The rule that the analysis gives, once it has been held to the compiled code.
fn checked_rule(body: &str) -> Option<String> {
    let mut program = compile(body);
    let (_, rule) = program.heap_rule(&[0])?;
    let mut heaps = Heaps::new(rule.clone(), Budget::default());
    heaps.solve_to(1010).unwrap();
    let mut values: Vec<u32> = (0..=1010).map(|heap| heaps.value(heap).unwrap()).collect();
    values.sort_unstable();
    for heap in (0..130).chain(998..=1002) {
        let moves = (0..(values[1010] + 1).next_power_of_two())
            .flat_map(|value| heaps.moves_to(heap, value));
        let by_rule: BTreeSet<Vec<i64>> =
            moves.map(|found| found.left.map(u64::cast_signed).into()).collect();
        assert_eq!(
            by_rule,
            offered(&mut program, heap as i64),
            "heap {heap} as {rule}, of\n{body}"
        );
    }
    Some(rule.to_string())
}

#[test]
fn the_usual_spellings_are_recognised() {
    for (rule, body) in [
        (
            "0.77",
            "for k in 1..=min(2, n) { for a in 0..=(n - k) // 2 { move s(a) + s(n - k - a) } }",
        ),
        ("0.77", "for a in 0..n { for k in 1..=2 { if a + k <= n { move s(a) + s(n - a - k) } } }"),
        (
            "0.77",
            "for k in 1..=n { if k > 2 { break }; for a in 0..=n - k { move s(n - k - a) + s(a) } }",
        ),
        (
            "0.77",
            "for a in 0..n { move s(a) + s(n - 1 - a) }; for a in 0..n - 1 { move s(a) + s(n - 2 - a) }",
        ),
        ("0.137", "for i in 0..n { move s(max(0, i - 1)) + s(max(0, n - i - 2)) }"),
        (
            "0.137",
            "for k in 1..len(code) { if code[k] & 1 != 0 and k == n { move nothing }
            if code[k] & 2 != 0 and k < n { move s(n - k) }
            if code[k] & 4 != 0 { for a in 1..n - k { move s(a) + s(n - k - a) } } }",
        ),
        ("0.007", "for a in 0..=n - 3 { move sum(s(x) for x in [a, n - 3 - a] if x > 0) }"),
        (
            "4.3",
            "if n > 0 { move s(n - 1) }; let a = n - 1; while a > 0 { move s(a) + s(n - a); a -= 1 }",
        ),
        ("grundy", "let a = 1; while 2 * a < n { move s(a) + s(n - a); a += 1 }"),
        ("grundy", "for a in 1..n { if a != n - a { move s(a) + s(n - a) } }"),
        ("sub:2,5,6", "for k in take { if k <= n { move s(n - k) } }"),
        ("sub:2,5,6", "for k in 1..=n { if k in take { move s(n - k) } }"),
        ("sub:2,5,6", "for k in [2, 5, 6] { if not fits(k, n) { continue }; move s(n - k) }"),
        ("sub:1,2,4,8", "for e in 0..4 { if n >= 2 ** e { move s(n - 2 ** e) } }"),
        ("sub:3-1000000000", "for left in max(0, n - 1000000000)..=n - 3 { move s(left) }"),
        (
            "sub:20",
            "let found = twenty(); for j in 0..30 { if found[0] <= n { move s(n - found[0]) } }",
        ),
        ("0.137", "for i in 0..n { move s(i - 1) + s(n - i - 2) }"),
        ("sub:2,5,6", "for k in [k for k in take if k <= n] { move s(n - k) }"),
        ("0.22", "for k in 1..=2 { if k < n { move s(n - k) } }"),
    ] {
        assert_eq!(checked_rule(body).as_deref(), Some(rule), "{body}");
    }
}

#[test]
fn a_rule_that_differs_anywhere_is_not() {
    let kayles = "for k in 1..=2 { for a in 0..=n - k { if GUARD { move s(a) + s(n - k - a) } } }";
    let guards = [
        "n != 7",
        "n != 123456789012",
        "n < 4000000000000000000",
        "n % 1000 != 999",
        "n % 2 == 0 or k == 1",
        "a < 5000 or a > 6000 and n - a < 5000",
        "a % 2 == 0 or k == 1",
        "n * n != 49",
    ];
    let others = [
        "for a in 0..n { move s(a) }",
        "if n > 0 { move s(n // 2) }",
        "if n == 1 { win }; if n > 0 { move s(n - 1) }",
        "if n > 0 { choose s(n - 1) }",
        "move s(n - 1)",
        "if n > 0 { move s(n - 1) + s(1) }",
        "move nothing",
        "if n > 0 { move s(n - 3) }; if n == -2 { move s(0) }",
        "if n > 0 { move nothing }",
        "let k = 1; while k <= n { move s(n - k); k *= 2 }",
    ];
    for body in
        guards.map(|guard| kayles.replace("GUARD", guard)).iter().map(String::as_str).chain(others)
    {
        assert_eq!(compile(body).heap_rule(&[0]), None, "{body}");
    }
}

#[test]
fn whatever_is_recognised_has_the_moves_of_its_rule() {
    const PARTS: [(&str, &[&str]); 5] = [
        (
            "S",
            &[
                "if n >= K { move s(n - K) }",
                "if n > K { move s(n - K) }",
                "if n == K { move nothing }",
                "for k in K..=min(n, 2 * 9 + K) { if G { move s(n - k) } }",
                "let k = K; for a in A..=n - k - A { if G { move s(a) + s(n - k - a) } }",
                "for k in 1..=2 { for a in A..=(n - k) // 2 { if G { move s(a) + s(n - k - a) } } }",
                "for a in A..n { for k in K..=3 { if a + k <= n and G { move s(n - k - a) + s(a) } } }",
                "let k = K; let a = A; while 2 * a <= n - k { if not G { break }; move s(a) + s(n - k - a); a += D }",
            ],
        ),
        (
            "G",
            &[
                "true",
                "true",
                "true",
                "(k != K)",
                "(n > K)",
                "(n != 1000)",
                "(n % 2 == 0)",
                "(n % 3 < 3)",
                "(n - k != K)",
                "(2 * k < n)",
                "(k in take)",
            ],
        ),
        ("K", &["1", "2", "3"]),
        ("A", &["0", "0", "1", "1", "2"]),
        ("D", &["1", "1", "2"]),
    ];
    let mut recognised = BTreeSet::new();
    for mut random in super::rounds(300) {
        let mut body = "if true { S }\n".repeat(random.random_range(1..=3));
        for (name, choices) in PARTS {
            // One statement keeps one amount, as a rule, so that more of them are heap games.
            let mut choice = choices.choose(&mut random).unwrap();
            while body.contains(name) {
                body = body.replacen(name, choice, 1);
                choice = if name == "K" && random.random_bool(0.7) {
                    choice
                } else {
                    choices.choose(&mut random).unwrap()
                };
            }
        }
        recognised.extend(checked_rule(&body));
    }
    assert!(recognised.len() > 30, "{recognised:?}");
}

#[test]
fn heaps_join_a_sum_with_other_games() {
    let text =
        "state row(n) { for k in 1..=2 { for a in 0..=n - k { move row(a) + row(n - k - a) } } }
state pile(n) { for left in 0..n { move pile(left) } }";
    let question = Question::Position("row(1000000000000000000) + pile(300) + row(400) + row(5)");
    let (mut program, query) = super::compile(text, question);
    let parts: Vec<Vec<i64>> = program.parts(&query).unwrap().chunks(2).map(Into::into).collect();
    let mut solver = Solver::new(program, Play::Normal, Budget::default());
    assert_eq!(solver.solve(&parts).unwrap().grundy, Ok(1 ^ 300 ^ 1 ^ 4));
    for sum in [&parts[..], &parts[..1], &[parts[0].clone(), parts[3].clone()]] {
        let moves = solver.best_moves(sum, 50).unwrap();
        assert!(!moves.is_empty());
        for found in moves {
            let after = [&sum[..found.part], &found.to, &sum[found.part + 1..]].concat();
            assert_eq!(solver.solve(&after).unwrap().grundy, Ok(0));
        }
    }
}
