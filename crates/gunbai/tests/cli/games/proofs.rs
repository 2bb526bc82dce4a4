//! Proofs in `guess` and `solve`, and `gunbai count`.

use super::cases::{arguments, cases_in, folder};
use super::{DIVISORS, NIM, ask, solve};
use crate::{gunbai, gunbai_in};

const TAKE: &str = "state heap(n, k) { for x in 1..=min(n, k) { move heap(n - x, k) } }";

#[test]
fn the_cases_are_proved_refuted_solved_and_counted() {
    let folder = folder().join("proofs");
    for case in cases_in(&folder) {
        let run = gunbai_in(&folder, &arguments(&case), "");
        assert_eq!(run.code, case["code"].as_i64().unwrap_or(0) as i32, "{case}: {run:?}");
        if let Some(expected) = case["expect"].as_str() {
            assert_eq!((run.out.trim_end(), &*run.err), (expected, ""), "{case}");
        }
        assert!(case["never"].is_null() || run.out.contains("not proved"), "{case}: {run:?}");
    }
}

#[test]
fn the_known_formulas_of_the_built_in_games_are_proved() {
    for args in [
        &["nim", "heap(0..=50)"][..],
        &["nim", "heap(0..12) + heap(0..12) + heap(0..12)"],
        &["wythoff", "heaps(0..=60, 0..=60)", "--winner"],
        &["euclid", "pair(1..=70, 1..=70)", "--winner"],
        &["fibonacci-nim", "heap(1..=250, n - 1)", "--winner"],
        &["kayles", "row(0..=300)"],
        &["dawsons-kayles", "row(0..=300)"],
        &["subtraction", "heap(0..=100)", "--misere"],
    ] {
        let found = gunbai(&[&["guess", "--json"], args].concat(), "").json();
        assert_eq!(found["proved"], true, "{args:?}: {}", found["unproved_because"]);
    }
}

#[test]
fn explain_names_the_positions_and_the_measure_or_the_line_in_the_way() {
    let rules = "state game(goal) { move at(0, goal) }
                 state at(x, goal) { for step in 1..=2 { if x + step <= goal { move at(x + step, goal) } } }";
    let run = ask("guess", rules, &["game(1..=60)", "--explain"], "");
    for words in ["gives the Grundy value of at(x, goal) wherever x >= 0, goal >= 1", "goal - x"] {
        assert!(run.err.contains(words), "{run:?}");
    }
    let run = ask("guess", DIVISORS, &["heap(0..=200)", "--explain"], "");
    assert!(
        run.err.contains("no proof: line 1 has arithmetic") && run.out.contains("not proved"),
        "{run:?}"
    );
}

#[test]
fn smt_is_written_only_for_a_proof_and_never_over_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let write = |rules: &str, file: &str| {
        std::fs::write(folder.path().join("my.game"), rules).unwrap();
        gunbai_in(folder.path(), &["guess", "my.game", "heap(0..=200)", "--smt", file], "")
    };
    assert!(
        write(DIVISORS, "a.smt2").err.contains("nothing is proved")
            && !folder.path().join("a.smt2").exists()
    );
    write(NIM, "a.smt2").success();
    let script = std::fs::read_to_string(folder.path().join("a.smt2")).unwrap();
    assert!(
        script.contains("no move keeps the value") && script.contains("(check-sat)"),
        "{script}"
    );
    write(NIM, "my.game").refuses("overwrite");
}

#[test]
fn a_far_sum_has_its_value_and_moves_in_every_part() {
    let rules =
        format!("{NIM}state row(n) {{ for k in 1..(n + 1) // 2 {{ move row(k) + row(n - k) }} }}");
    let answer = solve(&rules, &["heap(2 ** 60 + 1) + heap(2 ** 60) + row(8)", "--json"]).json();
    assert_eq!((&answer["grundy"], &answer["proved"]), (&3.into(), &true.into()));
    assert_eq!(
        answer["part_values"],
        serde_json::json!(["1152921504606846977", "1152921504606846976", 2])
    );
    assert_eq!(answer["formulas"][0]["formula"], "n");
    assert_eq!(answer["moves"].as_array().unwrap().len(), 1);
    assert_eq!(answer["moves"][0]["to"], "row(2) + row(6)");
}

#[test]
fn moves_that_are_too_many_to_list_are_cut_short_or_refused() {
    let rules = "state heap(n) { if n % 2 == 1 { for k in 0..=n // 2 { move heap(2 * k) } } }";
    let page = solve(rules, &["heap(10 ** 18 + 1)"]).success();
    assert!(page.contains("heap(18)\n") && page.contains("and more"), "{page}");
    assert_eq!(solve(rules, &["heap(10 ** 18 + 1)", "--moves", "-q"]).code, 3);
}

#[test]
fn equal_heaps_are_as_far_as_any_and_an_overflow_is_still_an_error() {
    let run = gunbai(&["solve", "wythoff", "heaps(10 ** 18, 10 ** 18)", "--moves", "-q"], "");
    assert!(run.success().contains("heaps(0, 0)"));
    let rules = "state heap(n) { let size = n * 4; for left in 0..n { move heap(left) } }";
    assert_eq!(solve(rules, &["heap(2 * 10 ** 18)", "-q"]).success(), "first\n");
    solve(rules, &["heap(4 * 10 ** 18)", "-q"]).refuses("overflow");
}

#[test]
fn many_far_cases_share_one_proof() {
    let cases: Vec<(i64, i64)> =
        (1..=3000).map(|at| (at * 333_333_333_333_331 % 10i64.pow(18), at * at + 200)).collect();
    let cases: Vec<_> =
        cases.into_iter().map(|(n, k)| (if k % 2 == 0 { n - n % (k + 1) } else { n }, k)).collect();
    let input: String = cases.iter().map(|(n, k)| format!("{n} {k}\n")).collect();
    let rules = format!("{TAKE}\ninput n, k\nstart heap(n, k)");
    let expected: String =
        cases.iter().map(|(n, k)| if n % (k + 1) == 0 { "second\n" } else { "first\n" }).collect();
    assert_eq!(ask("solve", rules, &["--cases"], &format!("3000\n{input}")).success(), expected);
}

#[test]
fn a_proof_is_for_the_input_of_its_own_case() {
    let rules = "input least, n\nstate heap(n) { for k in least..=n { move heap(n - k) } }\nstart heap(n) + heap(n - 1)";
    let far = 6 * 10i64.pow(17);
    let run =
        ask("solve", rules, &["--cases"], &format!("3\n2 {}\n3 {}\n3 {far}\n", far + 2, far + 2));
    assert_eq!(run.success(), "first\nsecond\nfirst\n");
}

#[test]
fn one_proof_serves_the_smaller_heaps_too_and_every_case_with_the_same_rules() {
    let rules = "input k, n, sizes[n]
                 state pile(x) { if x > 0 { move pile(x - 1) }; if x > 0 and x % 2 == 0 { move sum(pile(x // 2) for i in 0..k) } }
                 start sum(pile(x) for x in sizes)";
    // An odd heap from 5 on has the value 0, and so has a pair of equal ones.
    let case = |at: i64| {
        format!("15 4 {} {} {} {}\n", 2 * at + 999_999_999, 20 * at, 20 * at, 7_000 * at + 5)
    };
    let input: String = (1..=2000).map(case).collect();
    assert_eq!(
        ask("solve", rules, &["--cases"], &format!("2000\n{input}")).success(),
        "second\n".repeat(2000)
    );
}

#[test]
fn a_measure_may_need_several_terms_and_a_state_may_mirror_another() {
    let stairs = "state stairs(p: list) {
                    for i in 1..len(p) { for c in 1..=p[i] { let q = p; q[i] -= c; q[i - 1] += c; move stairs(q) } }
                  }";
    let run =
        ask("guess", stairs, &["stairs([0..=3, 0..=3, 0..=3, 0..=3])", "--check", "p1 ^ p3"], "");
    assert!(run.success().contains("is proved"));
    assert_eq!(solve(stairs, &["stairs([5, 10 ** 9, 77, 10 ** 9])", "-q"]).success(), "second\n");
    let turns = "state one(n, a, b) { for x in 1..=min(n, a) { move two(n - x, a, b) } }
                 state two(n, a, b) { for x in 1..=min(n, b) { move one(n - x, a, b) } }";
    let formula = "n <= a or a > b or (a == b and n % (a + 1) != 0)";
    assert!(
        ask("guess", turns, &["one(1..=20, 1..=6, 1..=6)", "--check", formula], "")
            .success()
            .contains("is proved")
    );
}

#[test]
fn a_guess_answers_where_the_size_of_a_move_is_a_large_argument() {
    let powers = "state heap(n, k) { let t = 1; while t <= n { move heap(n - t, k); t *= k } }";
    let run = solve(powers, &["heap(10 ** 9 + 9, 10 ** 8)", "--guess", "-q"]);
    assert!(run.out == "first\n" && run.err.contains("guessed, not proved"), "{run:?}");
    let run = solve(TAKE, &["heap(10 ** 18, 10 ** 8)", "--guess", "-q"]);
    assert_eq!((&*run.out, &*run.err), ("first\n", ""));
}

#[test]
fn count_prints_wins_losses_and_draws() {
    let chase = "state gap(ahead) { if ahead == 0 { lose }; for step in 1..=2 { move gap((step - ahead) % 6) } }";
    let counts = ask("count", chase, &["gap(0..6)", "--json"], "").json();
    assert_eq!(
        ["wins", "losses", "draws", "total"].map(|key| counts[key].as_str().unwrap()),
        ["2", "1", "3", "6"]
    );
    let count = |args: &[&str]| ask("count", NIM, args, "");
    assert_eq!(
        count(&["heap(0..10 ** 18) + heap(0..10 ** 18)", "-q", "--mod", "1000"]).success(),
        "0\n"
    );
    assert_eq!(count(&["heap(5..5)", "-q"]).success(), "0\n");
    assert_eq!(
        count(&[
            "heap(a) + heap(b)",
            "--over",
            "a=0..=10 ** 12",
            "--over",
            "b=a..=2 * a",
            "--losing",
            "-q"
        ])
        .success(),
        "1000000000001\n"
    );
    count(&["heap(100 * n)", "--over", "n=0..10 ** 18"]).refuses("overflow");
    count(&["heap(n)", "--over", "n=5"]).refuses("n=1..=100");
    count(&["heap(n)", "--over", "n=1..3", "--over", "n=1..4"]).refuses("has a range already");
    count(&["heap(0..9)", "--mod", "0"]).refuses("from 1");
}

#[test]
fn large_ranges_are_counted_by_a_period_by_a_large_divisor_and_beside_zeros() {
    let losses =
        |args: &[&str]| gunbai(&[&["count", "--losing", "-q"], args].concat(), "").success();
    // The losses are the even heaps below 500, and then they repeat every 999.
    assert_eq!(
        losses(&["subtraction", "heap(0..999 * 10 ** 15)", "--set", "take=[1, 499, 500]"]),
        "250000000000000000\n"
    );
    assert_eq!(
        ask("count", TAKE, &["heap(0..=10 ** 18, 123456789)", "--losing", "-q"], "").success(),
        "8100000009\n"
    );
    let multiples: i64 = (2..=7).map(|period| 10i64.pow(17) / period + 1).sum();
    assert_eq!(
        ask("count", TAKE, &["heap(0..=10 ** 17, 1..=6)", "--losing", "-q"], "").success(),
        format!("{multiples}\n")
    );
    // Below the golden ratio, `pair(a, 10 ** 9)` is lost unless the two are equal.
    assert_eq!(losses(&["euclid", "pair(10 ** 9..=10 ** 18, 10 ** 9)"]), "618033988\n");
}

#[test]
fn count_uses_an_unproved_formula_only_when_asked_and_says_so() {
    let count = |more: &[&str]| {
        ask(
            "count",
            DIVISORS,
            &[&["heap(1..=10 ** 15) + heap(4)", "--losing", "-q"], more].concat(),
            "",
        )
    };
    let run = count(&[]);
    assert!(run.code == 3 && run.err.contains("line 1") && run.err.contains("--guess"), "{run:?}");
    let run = count(&["--guess"]);
    assert!(run.out == "125000000000000\n" && run.err.contains("guessed, not proved"), "{run:?}");
}
