//! `gunbai solve`, from the rules to the answer, against C++ written for each game.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::measure::{BENCH, build_baseline, compare};

const PILES: usize = 100_000;

struct Work {
    name: &'static str,
    arguments: &'static [&'static str],
    /// A file of `baselines/`, and its arguments.
    baseline: &'static [&'static str],
    /// For VS AtCoder, the largest count of stones in the input.
    stones: Option<u32>,
    target: &'static str,
}

const WORKS: [Work; 5] = [
    Work {
        name: "VS AtCoder to 200, against the editorial's table",
        arguments: &["vs-atcoder"],
        baseline: &["typical90_031", "tri"],
        stones: Some(200),
        target: "50",
    },
    Work {
        name: "VS AtCoder to 500, against a hand-tuned window",
        arguments: &["vs-atcoder"],
        baseline: &["typical90_031_window"],
        stones: Some(500),
        target: "1",
    },
    Work {
        name: "The same, spelt with `while` and a guard",
        arguments: &["respelt.game"],
        baseline: &["typical90_031_window"],
        stones: Some(500),
        target: "",
    },
    Work {
        name: "Wythoff at (1200, 1200), against a plain table",
        arguments: &["wythoff", "heaps(1200, 1200)"],
        baseline: &["wythoff", "1200"],
        stones: None,
        target: "10",
    },
    Work {
        name: "Cram on 5 x 5, against a memoised search",
        // Like the baseline, it must find the Grundy value, and not only the winner.
        arguments: &["cram", "--set", "rows=5", "--set", "columns=5", "--json"],
        baseline: &["cram", "5", "5"],
        stones: None,
        target: "1.5",
    },
];

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let (folder, gunbai) = (tempfile::tempdir()?, gunbai.canonicalize()?);
    let solve = |arguments: &[&str]| {
        let mut command = Command::new(&gunbai);
        command.current_dir(BENCH).args(["solve", "-q"]).args(arguments);
        command
    };
    let mut out = io::stdout();
    writeln!(out, "| Work | Baseline | gunbai | Times as fast | Target | gunbai's memory |")?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    for Work { name, arguments, baseline, stones, target } in WORKS {
        let (program, input) = (build_baseline(baseline[0], tools)?, folder.path().join("input"));
        std::fs::write(&input, stones.map(piles).unwrap_or_default())?;

        let mut native = Command::new(program);
        native.args(&baseline[1..]);
        let costs = compare(&mut [native, solve(arguments)], Some(&input), runs)?;
        let (theirs, ours, megabytes) = (costs[0].seconds, costs[1].seconds, costs[1].megabytes);
        writeln!(
            out,
            "| {name} | {theirs:.2} s | {ours:.2} s | {:.2} | {target} | {megabytes:.0} MB |",
            theirs / ours
        )?;
    }
    let small = compare(&mut [solve(&["chomp"])], None, runs)?[0].seconds;
    Ok(writeln!(
        out,
        "\nA small game (Chomp on 3 x 5) answers in {:.0} ms; the target is 50 ms.",
        1e3 * small
    )?)
}

/// The judge's input: the count, the white stones, and the blue.
fn piles(most: u32) -> String {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut row = |least| {
        (0..PILES).map(|_| format!("{} ", rng.random_range(least..=most))).collect::<String>()
    };
    format!("{PILES}\n{}\n{}\n", row(0), row(1))
}
