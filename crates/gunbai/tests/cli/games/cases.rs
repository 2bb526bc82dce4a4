//! Problems with known answers, and the built-in library.

use std::path::Path;

use serde_json::Value;

use crate::{gunbai, gunbai_in};

pub fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"))
}

pub fn cases_in(folder: &Path) -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(folder.join("cases.json")).unwrap()).unwrap()
}

pub fn arguments(case: &Value) -> Vec<&str> {
    case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect()
}

/// Says how many there are.
pub fn check_answers(folder: &Path) -> usize {
    let cases = cases_in(folder);
    for case in &cases {
        let answer = gunbai_in(folder, &arguments(case), case["stdin"].as_str().unwrap()).success();
        assert_eq!(answer.trim_end(), case["expect"], "{}", case["name"]);
    }
    cases.len()
}

#[test]
fn contest_and_textbook_problems_get_their_answers() {
    assert!(check_answers(folder()) >= 81);
}

#[test]
fn every_file_of_the_cases_compiles() {
    let files = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|path| path.extension().is_some_and(|end| end == "game")) {
        assert_eq!(
            gunbai(&["solve", file.to_str().unwrap(), "nothing", "-q"], "").success(),
            "second\n"
        );
    }
}

/// For each built-in game, a position that theory says is lost, or drawn.
const KNOWN: [(&str, &str, &str); 12] = [
    ("chomp", "bar([5, 4])", "second"),
    ("cram", "board(0)", "second"),
    ("dawsons-kayles", "row(39)", "second"),
    ("euclid", "pair(21, 13)", "second"),
    ("fibonacci-nim", "heap(89, 88)", "second"),
    ("grundys-game", "heap(270)", "second"),
    ("kayles", "row(1) + row(2) + row(3) + row(83) + row(95)", "second"),
    ("nim", "heap(100) + heap(200) + heap(172)", "second"),
    ("subtraction", "heap(702)", "second"),
    ("tic-tac-toe", "grid(0, 0)", "draw"),
    ("vs-atcoder", "pile(1, 1)", "second"),
    ("wythoff", "heaps(161, 261)", "second"),
];

/// For each built-in game of chance, a question whose answer is in print or follows by hand.
const KNOWN_CHANCES: [(&str, &[&str], &str); 14] = [
    ("ability-score", &["expect"], "15869/1296"),
    ("blackjack", &["expect", "--digits", "4"], "-0.5398"),
    ("craps", &["odds"], "244/495"),
    ("gacha", &["dist", "--percentile", "50,90,99"], "80 155 161"),
    ("gamblers-ruin", &["expect", "--given", "win"], "33"),
    ("janken", &["expect"], "157/35"),
    ("mana-deal", &["odds"], "17/60"),
    ("mana-deal-raw", &["odds", "--set", "r=1"], "1/2"),
    ("monopoly", &["expect", "--per", "turn", "--digits", "4"], "0.0624"),
    ("penney", &["odds"], "3/4"),
    ("pig", &["odds", "--set", "goal=2"], "6/7"),
    ("risk", &["odds", "battle(1, 1)"], "5/12"),
    ("solitaire-pig", &["expect", "--min", "--digits", "3"], "12.545"),
    ("sushi", &["expect"], "11/2"),
];

#[test]
fn every_built_in_game_of_chance_gets_a_known_answer() {
    for (name, question, answer) in KNOWN_CHANCES {
        let args = [&[question[0], name, "-q"], &question[1..]].concat();
        assert_eq!(gunbai(&args, "3 1 1 1").success().trim(), answer, "{name}");
    }
}

#[test]
fn every_built_in_game_conforms() {
    let games = gunbai(&["games", "--json"], "").json();
    let names: Vec<&str> =
        games.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect();
    let mut known =
        [&KNOWN.map(|(name, ..)| name)[..], &KNOWN_CHANCES.map(|(name, ..)| name)].concat();
    known.sort_unstable();
    assert_eq!(names, known);
    for (name, position, winner) in KNOWN {
        assert!(gunbai(&["games", name], "").success().starts_with("# "), "{name}");
        assert_eq!(gunbai(&["solve", name, position, "-q"], "").success().trim(), winner, "{name}");

        // The start is lost exactly if it has no best moves, and each of those keeps the win or the draw.
        let start =
            gunbai(&["solve", name, "--json"], if name == "vs-atcoder" { "1 3 9" } else { "" })
                .json();
        let moves = start["moves"].as_array().unwrap();
        assert_eq!(start["winner"] == "second", moves.is_empty(), "{name}");
        for found in moves {
            let mut parts: Vec<&str> = start["position"].as_str().unwrap().split(" + ").collect();
            parts[found["part"].as_u64().unwrap() as usize - 1] = found["to"].as_str().unwrap();
            assert_eq!(
                gunbai(&["solve", name, &parts.join(" + "), "-q"], "").success(),
                if start["winner"] == "draw" { "draw\n" } else { "second\n" },
                "{name}"
            );
        }
    }
    gunbai(&["solve", "wytoff"], "").refuses("did you mean `wythoff`?");
}
