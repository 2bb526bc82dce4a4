//! What a newcomer is told on asking the wrong thing.

use super::{NIM, ask, solve};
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
