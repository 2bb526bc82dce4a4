//! `expect --given`, `--per` and `--cut`, endless duels, and the values of decisions.

use super::ask;
use crate::{Run, gunbai};

fn expect(rules: &str, args: &[&str]) -> Run {
    ask("expect", rules, args, "")
}

#[test]
fn a_mean_can_be_given_an_ending() {
    let ruin = |args: &[&str]| gunbai(&[&["expect", "gamblers-ruin"], args].concat(), "");
    assert_eq!(ruin(&["--given", "lose", "-q"]).success(), "19/3\n");
    assert_eq!(ruin(&["--given", "lose", "--mod", "7", "-q"]).success(), "4\n");
    assert_eq!(ruin(&["--given", "WIN", "--digits", "1", "-q"]).success(), "33.0\n");
    ruin(&["--given", "end"]).refuses("no play ends with `end`");
    let rules = "state s() { choose win score 1; choose lose score 5 }";
    let page = expect(rules, &["s()", "--given", "win"]).success();
    assert!(page.contains("1, given `win`") && page.contains("the best for the odds"), "{page}");
}

#[test]
fn the_long_run_is_right_for_a_periodic_chain_and_for_several_classes() {
    let rules = "state fork() { chance 1/4: a(0); chance else: a(2) }
        state a(n) { chance 1: b(n) score [1, 2, 10][n] }
        state b(n) { chance 1: a([1, 0, 2][n]) }
        state stuck() { chance 1/2: a(0); chance else: end }";
    assert_eq!(expect(rules, &["a(0)", "--per", "a", "-q"]).success(), "3/2\n");
    assert_eq!(expect(rules, &["fork()", "--per", "b", "-q"]).success(), "63/8\n");
    expect(rules, &["fork()", "--per", "fork"]).refuses("not sure to keep coming back");
    expect(rules, &["stuck()", "--per", "a"]).refuses("play can end");
    expect(rules, &["a(0)", "--per", "c"]).refuses("the states are: fork, a, b, stuck");
}

#[test]
fn an_estimate_never_looks_exact() {
    let walk =
        "state at(n) { if n > 0 { score 1; chance 2/3: at(n - 1); chance else: at(n + 1) } }";
    let cut = |more: &[&str]| expect(walk, &[&["at(5)", "--cut", "1e-12"], more].concat());
    let (quiet, json) = (cut(&["-q"]), cut(&["--json"]).json());
    assert!(quiet.out.starts_with("15.0000") && quiet.err.contains("an estimate"), "{quiet:?}");
    assert!(json["fraction"].is_null() && json["low"].is_null() && json["decimal"].is_null());
    assert!(json["left_out"].as_str().unwrap().parse::<f64>().unwrap() < 1e-12, "{json}");
    assert!(cut(&[]).success().contains("Estimate       about 15.0"));
    cut(&["--float"]).refuses("cannot be used with");
    let table = ask(
        "table",
        walk,
        &["at(1..3)", "--of", "expect", "--cut", "1e-9", "--digits", "2", "--format", "csv"],
        "",
    );
    assert_eq!(table.success(), "n,expect_estimate\n1,3.00\n2,6.00\n");
    assert_eq!(gunbai(&["expect", "janken", "--cut", "0.5", "-q"], "").success(), "157/35\n");
}

#[test]
fn a_pursuit_is_worth_its_length_or_an_infinity() {
    let chase = |is_ring| {
        let rules = format!(
            "fn near(at) {{ return [(at + step) % 9 for step in -1..=1 if {is_ring} or 0 <= at + step < 9] }}
             state cop(c, r) {{ if c != r {{ for x in near(c) {{ move robber(x, r) score -1 }} }} }}
             state robber(c, r) {{ if c != r {{ for x in near(r) {{ move cop(c, x) }} }} }}"
        );
        expect(&rules, &["cop(0, 4)", "-q"]).success()
    };
    assert_eq!([chase(false), chase(true)], ["-8\n", "-inf\n"]);
    expect("state s() { choose end score -1; move s() }", &["s()"]).refuses("without scoring");
    expect("state s() { move s() score 1 }", &["s()"]).refuses("cancel out");
}

#[test]
fn every_decision_has_its_value() {
    let rules = "state s() { score 1; choose end score 2; move t(); choose stuck() }
        state t() { chance 1/3: end score 1; chance else: end }
        state stuck() { chance 1: end score -5 }";
    let moves = expect(rules, &["s()", "--moves", "-q"]).success();
    assert_eq!(moves, "choose end score 2\t3\nmove t()\t2/3\nchoose stuck()\t-4\n");
    let idle = "state s() { choose end score 2; choose t() }\nstate t() { chance 1: t() }";
    assert!(expect(idle, &["s()", "--moves", "-q"]).success().ends_with("t()\tundefined\n"));
    let json = gunbai(
        &["odds", "pig", "turn(0, 0, 5)", "--set", "goal=9", "--moves", "--float", "--json"],
        "",
    )
    .json();
    assert_eq!(json["moves"][0]["decision"], json["decision"]);
    assert_eq!(json["moves"][1]["decision"], "move turn(0, 5, 0)");
    assert_eq!(json["moves"][0]["low"].as_str().unwrap()[..9], json["low"].as_str().unwrap()[..9]);
}

#[test]
fn a_chart_names_each_decision_by_what_sets_it_apart() {
    let chart =
        gunbai(&["table", "blackjack", "first(10..=12, 0, 3..=4)", "--of", "decision", "-q"], "");
    assert!(chart.success().ends_with("11 | double double\n        12 |    hit  stand\n"));
    let csv = gunbai(&["table", "nim", "heap(0..3)", "--of", "decision", "--format", "csv"], "");
    assert_eq!(
        csv.success(),
        "n,decision,statement\n0,,\n1,heap,move heap(0)\n2,heap 0,move heap(0)\n"
    );
}
