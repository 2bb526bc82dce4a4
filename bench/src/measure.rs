//! Wall time and peak memory of whole processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub const BENCH: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

/// Each command's median time and greatest memory. They take turns, so that a busy spell slows
/// them alike.
pub fn compare(commands: &mut [Command], input: Option<&Path>, runs: u16) -> Result<Vec<Cost>> {
    let mut samples = vec![Vec::new(); commands.len()];
    for _ in 0..runs {
        for (command, costs) in commands.iter_mut().zip(&mut samples) {
            costs.push(run_once(command.stdout(Stdio::null()), input)?);
        }
    }
    Ok(samples.into_iter().map(median).collect())
}

/// Compiles a C++ file of `baselines/` into `tools`.
pub fn build_baseline(name: &str, tools: &Path) -> Result<PathBuf> {
    let (source, program) = (format!("{BENCH}/baselines/{name}.cpp"), tools.join(name));
    succeed(Command::new("g++").args(["-O3", "-march=native", &source, "-o"]).arg(&program), None)?;
    Ok(program)
}

/// Gives a Python, in `folder`, that has `packages`.
pub fn install_python(folder: &Path, packages: &str) -> Result<PathBuf> {
    let python = folder.join("bin/python");
    succeed(Command::new("python3").args(["-m", "venv"]).arg(folder), None)?;
    succeed(Command::new(&python).args(["-m", "pip", "install"]).args(packages.split(' ')), None)?;
    Ok(python)
}

/// The median time, and the greatest memory.
pub fn median(costs: Vec<Cost>) -> Cost {
    let megabytes = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
    Cost { seconds: middle(costs.iter().map(|cost| cost.seconds).collect()), megabytes }
}

pub fn middle(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// With what the command printed.
pub fn succeed(command: &mut Command, input: Option<&Path>) -> Result<(Cost, String)> {
    let output = tempfile::NamedTempFile::new()?;
    let cost = run_once(command.stdout(output.reopen()?), input)?;
    Ok((cost, std::fs::read_to_string(output)?))
}

fn run_once(command: &mut Command, input: Option<&Path>) -> Result<Cost> {
    command.stdin(input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
    // On Linux a child's peak memory starts from its parent's, so that is reset. Other systems lack the file.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let child = command.stderr(Stdio::null()).spawn();
    let usage = child.with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(usage.status.success(), "{command:?} failed: {}", usage.status);
    Ok(Cost { seconds, megabytes: usage.rusage.maxrss as f64 / 1e6 })
}
