//! The commands that solve games.

mod advice;
mod cases;
mod certainty;
mod chance;
mod dice;
mod dist;
mod errors;
mod everyday;
mod explain;
mod far;
mod files;
mod guess;
mod heaps;
mod interpreter;
mod language;
mod limits;
mod mana_deal;
mod manual;
mod means;
mod proofs;
mod solve;
mod sweep;
mod table;
mod ties;

use crate::{Run, gunbai_in};

/// Runs `command` on a file of `rules`, called `my.game`.
fn ask(command: &str, rules: impl AsRef<[u8]>, args: &[&str], input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my.game"), rules).unwrap();
    gunbai_in(folder.path(), &[&[command, "my.game"], args].concat(), input)
}

/// Runs a command line among the games that are apt to mislead a solver.
fn tricky(line: &str, input: &str) -> Run {
    let args = shlex::split(line).unwrap();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    gunbai_in(&cases::folder().join("tricky"), &args, input)
}

fn solve(rules: &str, args: &[&str]) -> Run {
    ask("solve", rules, args, "")
}

/// Its values are `bit_length(n & -n)`, which can be guessed and not proved.
const DIVISORS: &str = "state heap(n) { for d in 1..=n { if n % d == 0 { move heap(n - d) } } }";
const NIM: &str = "state heap(n) { for left in 0..n { move heap(left) } }\n";
