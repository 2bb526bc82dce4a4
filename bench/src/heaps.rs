//! `gunbai heaps` against a sparse-space solver in C++, and against ogsolve.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{build_baseline, compare, succeed};

/// A game, and the power of two that it is computed to.
const TABLES: [(&str, u32); 5] =
    [(".6", 20), (".161", 20), (".36", 20), ("grundy", 20), (".007", 17)];
/// A game, where its period starts, and the period.
const PROOFS: [(&str, u64, u64); 2] = [(".376", 2_268_248, 4), (".354", 10_061_916, 1180)];
const LONG_PROOFS: [(&str, u64, u64); 2] =
    [(".454", 160_949_019, 60_620_715), (".104", 197_769_598, 11_770_282)];

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let (baseline, mut out) = (build_baseline("octal_sparse", tools)?, io::stdout());
    succeed(
        Command::new("cargo")
            .args(["install", "ogsolve", "--version", "0.0.7", "--root"])
            .arg(tools.join("ogsolve")),
        None,
    )?;
    let command = |program: &Path, arguments: String| {
        let mut command = Command::new(program);
        command.args(arguments.split(' '));
        command
    };
    let heaps = |code: &str, last: u64, more: &str| {
        command(gunbai, format!("heaps {code} --up-to {last} -q{more}"))
    };
    let row = |name: String, code: &str, last: u64, flag: &str| {
        let commands = &mut [
            command(&baseline, format!("{code} {}{flag}", last + 1)),
            heaps(code, last, ""),
            heaps(code, last, " --threads 1"),
        ];
        let costs = compare(commands, None, runs)?;
        let [theirs, ours, alone] = [0, 1, 2].map(|at| costs[at].seconds);
        let ratios = [theirs / ours, theirs / alone];
        writeln!(
            io::stdout(),
            "| {name} | {theirs:.2} s | {ours:.2} s | {:.1} | {:.1} | {:.0} MB |",
            ratios[0],
            ratios[1],
            costs[1].megabytes
        )?;
        anyhow::Ok((ratios, ours))
    };
    writeln!(
        out,
        "| Work | Baseline | gunbai | Times as fast | On one thread | gunbai's memory |"
    )?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    let mut means = [1.0; 2];
    for (code, power) in TABLES {
        let (ratios, _) = row(format!("`{code}` to 2^{power}"), code, 1 << power, "")?;
        means = [0, 1].map(|at| means[at] * ratios[at].powf(1.0 / TABLES.len() as f64));
    }
    let mut notes = vec![format!(
        "The geometric mean of the tables is {:.1}, and {:.1} on one thread.",
        means[0], means[1]
    )];
    for (code, start, length) in PROOFS {
        let last = 2 * (start + length) + 3;
        let (_, ours) = row(format!("Proving `{code}`"), code, last, " period")?;
        let ogsolve =
            &mut command(&tools.join("ogsolve/bin/ogsolve"), format!("0{code} -n {last} -m rc"));
        let theirs = succeed(ogsolve, None)?.0.seconds;
        notes.push(format!(
            "ogsolve takes {theirs:.0} s for `{code}`, {:.1} times as long.",
            theirs / ours
        ));
    }
    for (code, start, length) in PROOFS.into_iter().chain(LONG_PROOFS) {
        let (cost, answer) = succeed(&mut heaps(code, 1 << 30, ""), None)?;
        ensure!(answer == format!("period {length} from {start}\n"), "{code} has {answer}");
        let bytes = 1e6 * cost.megabytes / (2 * (start + length)) as f64;
        notes.push(format!(
            "`{code}` gets its published period in {:.0} s, with {bytes:.2} bytes a heap.",
            cost.seconds
        ));
    }
    Ok(writeln!(out, "\n- {}", notes.join("\n- "))?)
}
