//! Decisions that are equally good, and rules with two aims.

use super::{ask, tricky};

const BETS: &str = "state bet(n) { choose end score 1; choose toss(n) }
    state toss(n) { chance 1/2: end score 1 - n; chance 1/2: end score 1 + n + n // 2 }";

#[test]
fn a_distribution_says_so_only_where_a_tie_changes_it() {
    let says = |position, flags: &[&str]| {
        let run = ask("dist", BETS, &[&[position], flags].concat(), "");
        (run.out + &run.err).contains("decisions tie")
    };
    assert_eq!(["bet(0)", "bet(1)", "bet(2)"].map(|at| says(at, &[])), [false, true, false]);
    assert!(says("bet(1)", &["-q"]) && says("bet(1)", &["--percentile", "50", "--format", "csv"]));
    assert_eq!(ask("dist", BETS, &["bet(1)", "--json"], "").json()["depends_on_ties"], true);
}

#[test]
fn a_mean_given_an_ending_says_so_only_where_a_tie_changes_it() {
    let rules = "state s(n) { choose toss(0) score 1; choose toss(1) score n }
        state toss(coin) { chance 1/2: win; chance 1/2: lose }";
    let says = |command, args: &[&str]| {
        let run = ask(command, rules, &[args, &["--given", "win"]].concat(), "");
        (run.out + &run.err).contains("decisions tie")
    };
    assert!(
        says("expect", &["s(2)"]) && says("expect", &["s(2)", "-q"]) && !says("expect", &["s(1)"])
    );
    assert!(says("table", &["s(1..3)", "--of", "expect"]));
}

#[test]
fn a_chart_marks_its_ties() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("chart.svg");
    let chart = |flags: &[&str]| {
        ask("table", BETS, &[&["bet(1..=2)", "--of", "decision"], flags].concat(), "")
    };
    for flags in [&["--plot", plot.to_str().unwrap()][..], &["--digits", "3"]] {
        let page = chart(flags).success();
        assert!(page.contains("*\nn = 2: toss\n") && page.contains("* A tie"), "{page}");
    }
    assert!(std::fs::read_to_string(plot).unwrap().contains("a tie"));
    let csv = chart(&["--format", "csv"]).success();
    assert!(
        csv.starts_with("n,decision,statement,tied_with\n") && csv.ends_with("toss(2),\n"),
        "{csv}"
    );
    let json = chart(&["--json"]).json();
    assert_eq!(json["rows"][0]["value"]["tied_with"].as_array().unwrap().len(), 1);
}

#[test]
fn a_chart_for_rules_with_scores_and_wins_must_be_told_its_aim() {
    let chart =
        |flags| tricky(&format!("table aims.game 'pick(0..2)' --of decision -q {flags}"), "");
    chart("").refuses("--for odds, or --for expect");
    assert!(chart("--for odds").success().contains("safe"));
    assert!(chart("--for expect").success().contains("rash"));
}
