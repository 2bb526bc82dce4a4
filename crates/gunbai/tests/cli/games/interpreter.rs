//! The command with its rules interpreted, as on a system that forbids executable memory.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

use super::cases::{arguments, cases_in, folder};

/// What it prints, and then what it says beside that.
fn interpreted(folder: &Path, args: &[&str], input: &str) -> [String; 2] {
    let mut command = cargo_bin_cmd!("gunbai");
    command.env("GUNBAI_INTERPRET", "1").current_dir(folder).args(args).write_stdin(input);
    let output = command.output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn the_cases_get_their_answers() {
    let mut count = 0;
    for folder in ["", "questions"].map(|name| folder().join(name)) {
        for case in cases_in(&folder) {
            let input = case["stdin"].as_str().unwrap();
            let [answer, error] = interpreted(&folder, &arguments(&case), input);
            assert_eq!(answer.trim_end(), case["expect"], "{}: {error}", case["name"]);
            count += 1;
        }
    }
    assert!(count > 90);
}

#[test]
fn without_a_kernel_the_search_still_stops_at_a_winning_move() {
    let folder = tempfile::tempdir().unwrap();
    // The second move leads to positions that never run out.
    let rules = "state s(n) { if n > 0 { move s(n - 1); if n % 2 == 1 { move up(n) } } }
                 state up(n) { move up(n + 1) }";
    std::fs::write(folder.path().join("my.game"), rules).unwrap();
    let args = ["solve", "my.game", "s(9001)", "-q", "--explain"];
    let [answer, methods] = interpreted(folder.path(), &args, "");
    assert_eq!(answer, "first\n");
    assert!(methods.contains("no kernel: the rules are interpreted"), "{methods}");
}
