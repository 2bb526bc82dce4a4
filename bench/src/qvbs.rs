//! Exact answers for models of the Quantitative Verification Benchmark Set, against Storm.
//!
//! The models are not part of this project. Their folder has `cases.json`, a `.game` file for each
//! case, and `storm_exact.py`, which prints Storm's times and its answer's residue.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::chance::install_storm;
use crate::measure::{middle, succeed};

pub fn run(gunbai: &Path, tools: &Path, runs: u16, folder: Option<&Path>) -> Result<()> {
    let mut out = io::stdout();
    let Some(folder) = folder else {
        return Ok(writeln!(out, "The QVBS models were left out: --qvbs names their folder.")?);
    };
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(folder.join("cases.json"))?)?;
    let (python, gunbai) = (std::path::absolute(install_storm(tools)?)?, gunbai.canonicalize()?);
    writeln!(out, "| Model | Storm | gunbai | Times as fast |\n| --- | --- | --- | --- |")?;
    let mut product = 1.0;
    for case in &cases {
        let name = case["name"].as_str().context("a case has a name")?;
        let ask = |more: &[&str]| {
            let args = case["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
            succeed(Command::new(&gunbai).current_dir(folder).args(args).args(more), None)
        };
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        let (_, residue) = ask(&["--mod", "998244353"])?;
        for _ in 0..runs {
            let mut storm = Command::new(&python);
            let (_, printed) =
                succeed(storm.current_dir(folder).args(["storm_exact.py", ".", name]), None)?;
            let report: Value = serde_json::from_str(&printed)?;
            ensure!(
                report["mod_p"].as_u64() == residue.trim().parse().ok(),
                "{name}: the answers differ"
            );
            theirs.push(["build_s", "solve_s"].iter().filter_map(|key| report[key].as_f64()).sum());
            ours.push(ask(&[])?.0.seconds);
        }
        let (theirs, ours) = (middle(theirs), middle(ours));
        writeln!(out, "| {name} | {theirs:.1} s | {ours:.2} s | {:.1} |", theirs / ours)?;
        product *= theirs / ours;
    }
    Ok(writeln!(out, "\nThe geometric mean is {:.0}.", product.powf(1.0 / cases.len() as f64))?)
}
