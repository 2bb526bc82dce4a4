//! How many formulas `guess` finds and proves, and how soon.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::measure::{BENCH, middle};

pub fn run(gunbai: &Path) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "| Cases | Found | Proved | Within 1 s | Median | Slowest | Not found |")?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- | --- |")?;
    for set in ["formulas", "more-formulas"] {
        let folder = Path::new(BENCH).join("../crates/gunbai/tests/cases").join(set);
        let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(folder.join("cases.json"))?)?;
        let (mut times, mut missed, mut quick, mut proved) = (Vec::new(), Vec::new(), 0, 0);
        for case in &cases {
            let args = case["args"].as_array().context("a case has arguments")?;
            let mut command = Command::new(std::path::absolute(gunbai)?);
            command
                .args(["guess", "--json"])
                .args(args.iter().filter_map(Value::as_str))
                .current_dir(&folder);
            let start = Instant::now();
            let output = command.output()?;
            let (seconds, is_found) = (start.elapsed().as_secs_f64(), output.status.success());
            proved +=
                usize::from(serde_json::from_slice::<Value>(&output.stdout)?["proved"] == true);
            times.push(seconds);
            quick += usize::from(is_found && seconds < 1.0);
            missed.extend(case["name"].as_str().filter(|_| !is_found));
        }
        let (all, slowest) = (cases.len(), times.iter().copied().fold(0.0, f64::max));
        let (found, median, missed) = (all - missed.len(), middle(times), missed.join(", "));
        writeln!(
            out,
            "| `{set}` | {found} of {all} | {proved} | {quick} | {median:.2} s | {slowest:.1} s | {missed} |"
        )?;
    }
    Ok(())
}
