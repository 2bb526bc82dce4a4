//! What a newcomer is told on asking the wrong thing.

use super::{NIM, ask, solve, tricky};
use crate::{gunbai, gunbai_in};

#[test]
fn a_doubtful_question_is_answered_with_a_warning() {
    let scored = "state s(n) { if n > 0 { move s(n - 1) score n } }";
    let hopeless = "state s(n) { if n > 0 { chance 1/2: s(n - 1); chance else: lose } }";
    for (command, rules, args, words) in [
        ("solve", scored, &["s(2)"][..], "`expect` gives"),
        ("odds", scored, &["s(2)"], "`expect` gives"),
        ("odds", hopeless, &["s(2)"], "never say `win`"),
        ("expect", NIM, &["heap(2)"], "no `score`"),
        ("solve", NIM, &["heap(10^6)"], "is xor"),
        ("solve", NIM, &["heap(1)", "--input", "my.game"], "--input is not read"),
    ] {
        let run = ask(command, rules, args, "");
        assert!(run.code == 0 && run.err.contains(words), "{words} in {run:?}");
        assert_eq!(ask(command, rules, &[args, &["-q"]].concat(), "").err, "");
    }
    assert_eq!(ask("expect", scored, &["s(110^6)"], "").err, "");
    assert_eq!(ask("odds", hopeless, &["s(2)", "--misere"], "").err, "");
    assert_eq!(ask("odds", hopeless.replace(": s", ": pass s"), &["s(2)"], "").err, "");
}

#[test]
fn a_refusal_points_to_what_was_meant() {
    solve(NIM, &["my.game"]).refuses("--input my.game");
    for (args, words) in [
        (&["odds", "pig", "goal=30"][..], "--set goal=30"),
        (&["odds", "pig", "--goal", "30"], "--set NAME=VALUE"),
        (&["odds", "craps", "--plot", "x.png"], "`gunbai table`"),
        (&["solve", "nim", "heap(3)", "+", "heap(4)"], "quotes"),
        (&["solve", "0.77"], "`gunbai heaps 0.77`"),
        (&["table", "nim", "0..5"], "`heap(0..5)`"),
        (&["heaps", "kayles"], "`gunbai solve`"),
        (&["games", "nimm"], "did you mean `nim`?"),
        (&["verify", "https://example.org/transcript"], "download it first"),
    ] {
        gunbai(args, "").refuses(words);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("deque.game"), NIM).unwrap();
    gunbai_in(folder.path(), &["solve", "deque"], "").refuses("did you mean `deque.game`?");
}

#[test]
fn a_search_that_runs_below_zero_says_so() {
    let run = solve("state h(n) { move h(n - 1) }", &["h(5)", "--max-states", "1000"]);
    assert!(run.code == 3 && run.err.contains("below zero"), "{run:?}");
}

#[test]
fn rules_can_come_from_standard_input() {
    assert_eq!(gunbai(&["solve", "-", "heap(2) + heap(2)", "-q"], NIM).success(), "second\n");
}

#[test]
fn the_advice_for_a_bare_call_keeps_the_turn_where_the_rules_do() {
    let run = tricky("expect reroll.game", "");
    assert!(run.err.contains("`choose roll(...)`") && !run.err.contains("move"), "{run:?}");
    let rules = "state roll() { chance face in 1..=6: seen(face) }
        state seen(face) { if face < 6 { score face } else { choose roll() } }";
    assert_eq!(ask("expect", rules, &["roll()", "-q"], "").success(), "3\n");
    ask("expect", "state s() { chance 1/2: end; s() }", &["s()"], "")
        .refuses("`chance else: s(...)`");
    solve("state s(n) { if n > 1 { move s(0) }; s(1) }", &["s(2)"]).refuses("`move s(...)`");
}

#[test]
fn a_suggested_name_is_one_that_can_be_typed() {
    gunbai(&["table", "nim", "heap(1..8) + heap(1..z1)"], "").refuses("did you mean `n1`?");
}

#[test]
fn a_time_limit_names_what_would_help() {
    let stopped = |command, rules: &str, position| {
        let run = ask(command, rules, &[position, "--timeout", "1"], "");
        assert_eq!(run.code, 3, "{run:?}");
        run.err
    };
    let finite = "state s(left, total) {
        if left == 0 { score total % 7 } else { chance face in 1..=1000: s(left - 1, total + face) }
    }";
    let advice = stopped("expect", finite, "s(1000, 0)");
    assert!(
        advice.contains("--digits") && advice.contains("--mod") && !advice.contains("--cut"),
        "{advice}"
    );
    assert!(!stopped("dist", finite, "s(1000, 0)").contains("--cut"));
    let endless = "state d(total) { chance 1/6: d(total + 6); chance else: end score total }";
    assert!(stopped("expect", endless, "d(0)").contains("--cut"));
    let squares = "state s(n) {\n  for k in 1..=isqrt(n) { move s(n - k * k) }\n}";
    assert!(stopped("solve", squares, "s(10 ** 8)").contains("line 2 offers 10000 branches"));
}
