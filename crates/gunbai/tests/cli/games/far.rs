//! Positions far beyond any table: proved by a period, or guessed.

use super::cases::{check_answers, folder};
use super::{DIVISORS, solve};

const TAKE: &str = "state heap(n, k) { for x in 1..=min(n, k) { move heap(n - x, k) } }";

#[test]
fn contest_problems_are_answered_at_their_real_size() {
    assert_eq!(check_answers(&folder().join("far")), 10);
}

#[test]
fn a_proved_answer_and_a_guessed_one_never_look_alike() {
    for flags in [&[][..], &["--guess"]] {
        let ask = |more: &[&str]| solve(TAKE, &[&["heap(10 ** 18 + 1, 3)"], flags, more].concat());
        let (page, quiet, json) = (ask(&[]).success(), ask(&["-q"]), ask(&["--json"]).json());
        assert!(page.contains("proved") && !page.to_lowercase().contains("guess"), "{page}");
        assert!(page.contains("Winning moves  heap(1000000000000000000, 3)"), "{page}");
        assert_eq!((&*quiet.out, &*quiet.err), ("first\n", ""));
        assert!(json["proved"] == true && json["grundy"] == 1 && json["guess"].is_null(), "{json}");
    }
    let ask = |more: &[&str]| solve(DIVISORS, &[&["heap(10 ** 18)", "--guess"], more].concat());
    let (page, quiet, json) = (ask(&[]).success(), ask(&["-q"]), ask(&["--json"]).json());
    assert!(page.contains("Guessed winner") && !page.contains("Grundy value"), "{page}");
    assert!(quiet.out == "first\n" && quiet.err.contains("guessed, not proved"), "{quiet:?}");
    assert!(json["proved"] == false && json["grundy"].is_null(), "{json}");
    assert_eq!(json["guess"]["grundy"], "19");
}

#[test]
fn a_limit_names_the_line_in_the_way_and_offers_a_guess() {
    let rules = "state heap(n, k) {\n  if n > 0 { move heap(n - 1, k) }\n  \
                 if n > 1 { move heap(isqrt(n), k) }\n}";
    let run = solve(rules, &["heap(10 ** 18, 1)", "--max-states", "100000"]);
    assert_eq!(run.code, 3, "{run:?}");
    assert!(run.err.contains("line 3") && run.err.contains("--guess"), "{run:?}");
}

#[test]
fn a_param_beyond_the_positions_tested_stops_a_guess() {
    let rules = "param k = 10 ** 9\nstate heap(n) { for x in 1..=min(n, k) { move heap(n - x) } }";
    let run = solve(rules, &["heap(10 ** 18)", "--guess", "--max-states", "100000"]);
    assert!(run.code == 3 && run.err.contains("`k` is 1000000000, beyond"), "{run:?}");
    assert!(
        super::ask("guess", rules, &["heap(0..300)"], "").out.contains("fails at n = 1000000001")
    );
}

#[test]
fn arguments_that_the_parts_share_keep_their_order_in_a_guess() {
    let rules = "state heap(n, l, r) { for x in l..=min(r, n) { move heap(n - x, l, r) } }";
    let sum = "heap(10 ** 18, 123456789, 987654321) + heap(10 ** 17, 123456789, 987654321)";
    let guess = &solve(rules, &[sum, "--guess", "--json", "--max-memory", "400M"]).json()["guess"];
    let value = |n: u64| n % (123_456_789 + 987_654_321) / 123_456_789;
    assert_eq!(guess["grundy"], (value(10u64.pow(18)) ^ value(10u64.pow(17))).to_string());
    assert_eq!(guess["formulas"][0]["domain"][2], "r >= l");
}
