//! `gunbai dist`, and weights and dice in the language.

use super::ask;
use super::cases::{check_answers, folder};
use crate::{Run, gunbai};

const EXPLODING: &str = "state die(total) {
    chance face in 1..=6: if face == 6 { die(total + 6) } else { done(total + face) }
}
state done(total) { score total }
start die(0)";

fn dist(rules: &str, args: &[&str]) -> Run {
    ask("dist", rules, args, "")
}

#[test]
fn the_questions_of_designers_and_players_get_their_answers() {
    assert_eq!(check_answers(&folder().join("questions")), 11);
}

#[test]
fn scores_may_be_fractions_or_negative() {
    let rules = "state s() { chance k in [1, 0, 1/2, 1/2]: end score k / 2 - 1 }\nstart s()";
    assert_eq!(
        dist(rules, &["--format", "csv"]).success(),
        "score,chance\n-1,1/2\n0,1/4\n1/2,1/4\n"
    );
    assert_eq!(
        dist(rules, &["-q", "--at-least", "--digits", "2"]).success(),
        "-1 1.00\n0 0.50\n1/2 0.25\n"
    );
    assert_eq!(
        dist(rules, &["-q", "--percentile", "０,50、50.1%, 100"]).success(),
        "-1 -1 0 1/2\n"
    );
    let json = dist(rules, &["--json"]).json();
    assert!(json["mean"]["fraction"] == "-3/8" && json["complete"] == true, "{json}");
    dist(rules, &["--percentile", "101"]).refuses("from 0 to 100");
}

#[test]
fn scores_without_a_bound_are_listed_down_to_the_cut() {
    let run = dist(EXPLODING, &["--format", "csv", "--cut", "0.01"]);
    assert!(run.out.ends_with("\n11,1/36\n13,1/216\n14,1/216\n15,1/216\n16,1/216\n"), "{run:?}");
    assert!(run.err.contains("a remainder of 0.0093 is left"), "{run:?}");
    let far = dist(EXPLODING, &["--percentile", "99.9999999999999,100", "-q"]);
    assert!(far.out.starts_with("117 >") && far.err.contains("100 is above"), "{far:?}");

    let costs = "state s() { score -1; chance 1/2: end; chance else: s() }\nstart s()";
    let json = dist(costs, &["--json", "--cut", "0.1", "--percentile", "25,26"]).json();
    assert!(json["below"] == "1/16" && json["percentiles"][0]["score"] == "-3", "{json}");

    let walk = "state s() { chance k in weights([1, 1, 2]): if k == 2 { end } else { s() } score [-1, 1, 0][k] }";
    let run = dist(walk, &["s()", "--digits", "6", "-q"]);
    assert!(run.out.contains("\n0 0.577350\n") && run.err.contains("too low by"), "{run:?}");
}

#[test]
fn a_large_game_that_ends_is_listed_whole() {
    let coins = "state s(left, heads) {
        if left == 0 { score heads } else { chance side in 0..2: s(left - 1, heads + side) }
    }";
    let json = dist(coins, &["s(150, 0)", "--json"]).json();
    assert!(json["complete"] == true && json["outcomes"].as_array().unwrap().len() == 151);
}

#[test]
fn decisions_follow_the_best_strategy_for_the_mean() {
    let rules = "state s() { choose end score 3; choose roll() }
        state roll() { chance face in 1..=6: end score face }";
    assert_eq!(dist(rules, &["s()", "-q", "--min"]).success(), "3 1\n");
    assert!(dist(rules, &["s()"]).success().contains("Mean           3.5\n"));
    let endless = "state s(n) { choose end score n; choose roll(n) }
        state roll(n) { chance 1/4: end; chance else: s(n + 1) }";
    assert!(dist(endless, &["s(0)", "--max-states", "50000"]).err.contains("--cut"));
    assert!(dist(endless, &["s(0)", "--cut", "1e-6"]).success().contains("only the best within"));
}

#[test]
fn play_that_never_ends_has_no_distribution() {
    gunbai(&["dist", "monopoly"], "").refuses("--per");
    dist("state s() { chance 1: s() }", &["s()", "-q"]).refuses("without scoring");
}

#[test]
fn positions_and_sweeps_share_one_table_and_one_plot() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("dice.svg");
    let rules = "param sides = 2\nstate s(n) { chance total in dice(n, sides): end score total }";
    let args = [
        "s(1)",
        "s(0)",
        "--sweep",
        "sides=1..=2",
        "--format",
        "csv",
        "--plot",
        plot.to_str().unwrap(),
    ];
    let rows = "1,s(1),1,1\n2,s(1),1,1/2\n2,s(1),2,1/2\n1,s(0),0,1\n2,s(0),0,1\n";
    assert_eq!(dist(rules, &args).success(), format!("sides,position,score,chance\n{rows}"));
    assert!(std::fs::read_to_string(plot).unwrap().contains("sides = 2, s(0)"));
}

#[test]
fn bad_weights_and_dice_are_refused() {
    for (weights, words) in [
        ("weights([1, -1])", "the weight -1 at index 1 is negative"),
        ("weights([0, 0])", "no weight above 0"),
        ("[2, 4, 6]", "`faces([...])`"),
        ("[x for x in 1..4]", "`weights([...])`"),
        ("3..1", "the range is empty"),
        ("dice(1, 8) + dice(1, 6)", "does not add up rolls"),
        ("dice(2, 6) + 3", "`2d6 + 1d8 + 3`"),
        ("1..7: chance y in 1..7", "`roll(1d6)`"),
        ("6", "`die(6)`"),
        ("dice(-1, 6)", "cannot roll -1 dice"),
        ("dice(2, 0)", "a die of 0 sides"),
        ("dice_high(4, 6)", "how many to keep"),
        ("dice(10 ** 9, 10 ** 9)", "10 million totals"),
    ] {
        let rules = format!("state s() {{ chance x in {weights}: end score x }}");
        ask("expect", rules, &["s()"], "").refuses(words);
    }
    let own = "fn dice(a) { return [0, a / 2] }\nstate s() { chance x in dice(5): end score x }";
    assert_eq!(ask("expect", own, &["s()", "-q"], "").success(), "1\n");
}

#[test]
fn the_chance_of_at_least_a_score_is_plotted_in_steps() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("steps.svg");
    let rules = "state s() { chance k in 0..3: end score k * k * 10 }";
    dist(rules, &["s()", "--at-least", "--plot", plot.to_str().unwrap()]).success();
    let svg = std::fs::read_to_string(plot).unwrap();
    let curve = svg.lines().find(|line| line.contains("stroke-linejoin")).unwrap();
    let path = curve.split('"').nth(1).unwrap();
    assert!(path.matches('V').count() == 2 && !path.contains('L'), "{path}");
}
