//! A figure is right, or says that it may not be.

use super::{ask, solve, tricky};

#[test]
fn a_period_of_the_winners_is_not_taken_for_one_of_the_values() {
    let run = tricky("guess proved.game 's(0..=60, 0)'", "");
    assert!(run.code == 1 && run.out.contains("fails at n = 5001"), "{run:?}");
    for n in ["100001", "10 ** 18 + 1"] {
        let json = tricky(&format!("solve proved.game 's({n}, 0)' --json"), "").json();
        assert!(json["grundy"] == 2 && json["period"]["length"] == "4", "{json}");
        assert_eq!(json["period"]["of"], "grundy");
    }
    let rules = "state s(n) { if n == 0 { lose }; if n > 1 { move s(n - 2) } }";
    let page = solve(rules, &["s(10 ** 18)"]).success();
    assert!(
        page.contains("none, because of `lose`") && page.contains("proved for the winners"),
        "{page}"
    );
    assert_eq!(solve(rules, &["s(10 ** 18 + 3)", "--json"]).json()["grundy"], 1);
}

#[test]
fn the_moments_are_those_of_all_the_scores_or_are_left_out() {
    let page = tricky("dist lottery.game", "").success();
    assert!(page.contains("Mean           1.0000000001\nDeviation      244949\n"), "{page}");
    let json = tricky("dist lottery.game --json", "").json();
    assert_eq!(json["mean"]["fraction"], "10000000001/10000000000");
    let page = tricky("dist petersburg.game", "").success();
    assert!(page.contains("Mean           unknown") && !page.contains("Deviation"), "{page}");
    let json = tricky("dist petersburg.game --json", "").json();
    assert!(json["mean"].is_null() && json["deviation"].is_null(), "{json}");
}

#[test]
fn a_cut_is_kept_in_a_long_game() {
    assert_eq!(tricky("dist rare.game --percentile 99.9 -q", "").success(), "1010\n");
}

#[test]
fn a_cut_that_cannot_be_kept_is_reported() {
    let walk = "state at(x) { if x == 0 { end }; chance 1/2: at(x + 1); chance 1/2: at(x - 1) }";
    let run = ask("dist", walk, &["at(1)"], "");
    assert!(
        run.code == 3 && run.err.contains("out of reach") && run.err.contains("--cut"),
        "{run:?}"
    );
}

#[test]
fn a_percentile_beyond_the_list_is_true_or_says_where_it_lies() {
    assert_eq!(tricky("dist capped.game --percentile 0,100 -q", "").success(), "1 40000\n");
    let page = tricky("dist geometric.game --cut 0.5", "").success();
    assert!(page.contains("75%: 2, 90%: above 2") && page.contains("Mean           2\n"), "{page}");
    let json = tricky("dist geometric.game --percentile 100 --json", "").json();
    assert!(json["percentiles"][0]["score"] == "inf" && json["percentiles"][0]["exact"] == true);
    let run = tricky("dist petersburg.game --percentile 100 -q", "");
    assert!(run.out.starts_with('>') && run.err.contains("percentile 100 is above"), "{run:?}");
}

#[test]
fn a_guess_is_tested_past_a_param() {
    let run = tricky("solve pair.game 'p(100100, 200200)' --guess -q --max-states 1e6", "");
    assert!(run.out == "second\n" || (run.code == 3 && run.err.contains("no formula")), "{run:?}");
    let run = tricky("guess pair.game 'p(0..=60, 0..=60)' --check 'a != b'", "");
    assert!(run.code == 1 && run.out.contains("1001"), "{run:?}");
}

#[test]
fn a_constant_beyond_the_tests_is_named() {
    let rules =
        "state h(n) {\n  if n > 0 { move h(n - 1) }\n  if n >> 40 > 0 { move h(n - gcd(n, 2)) }\n}";
    for flags in [&[][..], &["--check", "n % 2"]] {
        let run = ask("guess", rules, &[&["h(0..100)"], flags].concat(), "");
        assert!(run.code == 0 && run.err.contains("line 3 has 1099511627776, beyond"), "{run:?}");
    }
    let run = solve(rules, &["h(10 ** 18)", "--guess", "--max-states", "100000"]);
    assert!(run.code == 3 && run.err.contains("nothing is guessed"), "{run:?}");
}

#[test]
fn a_vast_position_that_cannot_be_guessed_is_given_up() {
    let run = solve("state h(n) { while n > 10 ** 15 {} }", &["h(10 ** 18)", "--guess"]);
    assert!(run.code == 3 && run.err.contains("out of reach"), "{run:?}");
}

#[test]
fn a_formula_that_fails_far_out_is_not_given() {
    let run = tricky("guess late.game 'h(0..100)'", "");
    assert!(
        run.code == 1 && run.out.contains("`n % 2` fits the smaller positions, but fails"),
        "{run:?}"
    );
    let run = tricky("guess factorials.game 'heap(0..=80)' --winner", "");
    assert!(run.code == 1 && run.out.contains("n = 5050"), "{run:?}");
}

#[test]
fn a_bare_formula_says_that_it_is_not_proved() {
    let drawn = "state s(n) { if n == 0 { end }; if n % 2 == 1 { win }; move s(n - 2) }";
    let run = ask("guess", drawn, &["s(0..100)", "-q"], "");
    assert!(run.code == 0 && run.err.contains("false means a loss or a draw"), "{run:?}");
    let run = ask("guess", super::DIVISORS, &["heap(0..100)", "-q"], "");
    assert!(run.out == "bit_length(n & -n)\n" && run.err.contains("not proved"), "{run:?}");
    assert_eq!(tricky("guess subtraction 'heap(0..100)' -q", "").err, "");
}

#[test]
fn a_case_within_reach_is_never_guessed() {
    let run = tricky("solve cases.game --cases --guess", "3 65535 1000000000000 65535");
    assert_eq!(run.out, "first\nfirst\nfirst\n", "{run:?}");
    assert!(run.err.contains("case 2 was guessed; the other answers are exact"), "{run:?}");
}

#[test]
fn bounds_that_stop_closing_are_given_up() {
    let run = tricky("odds drift.game --digits 6 -q", "");
    assert!(
        run.code == 3 && run.out.starts_with("0.66666") && run.out.ends_with(" 1\n"),
        "{run:?}"
    );
    assert!(run.err.contains("stopped closing") && run.err.contains("--max-states"), "{run:?}");
    let long = "state at(x) { if x == 0 { win }; if x == 200000 { lose }; chance 3/5: at(x + 1); chance else: at(x - 1) }";
    assert_eq!(ask("odds", long, &["at(1)", "--digits", "6", "-q"], "").success(), "0.666667\n");
}
