//! Measures gunbai beside its baselines, in the same run. `bench/run` builds and runs it.

mod chance;
mod dice;
mod draw;
mod everyday;
mod guess;
mod heaps;
mod measure;
mod qvbs;
mod rank;
mod solve;
mod wasm;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Args {
    /// The binary to measure
    #[arg(long)]
    gunbai: PathBuf,
    /// Where to install the programs that it is compared with
    #[arg(long)]
    tools: PathBuf,
    /// How often to run each command; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// How many phones play the draw
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u16).range(2..))]
    phones: u16,
    /// The folder of the QVBS models, which are not part of this project
    #[arg(long)]
    qvbs: Option<PathBuf>,
    /// The WebAssembly module to measure [default: scripts/wasm builds it]
    #[arg(long)]
    module: Option<PathBuf>,
    /// Which comparisons to run [default: all]
    suites: Vec<Suite>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Draw,
    Janken,
    Pages,
    Rank,
    Solve,
    Guess,
    Heaps,
    Chance,
    Qvbs,
    Everyday,
    Dice,
    Python,
    Wasm,
}

fn main() -> Result<()> {
    let args = Args::parse();
    std::fs::create_dir_all(&args.tools)?;
    let (gunbai, tools, runs) = (&args.gunbai, &args.tools, args.runs);
    match args.suites[..] {
        [Suite::Draw] => draw::run(gunbai, tools, runs, args.phones.into()),
        [Suite::Janken] => draw::janken(gunbai, tools, runs, args.phones.into()),
        [Suite::Pages] => draw::pages(gunbai),
        [Suite::Rank] => rank::run(gunbai, runs),
        [Suite::Solve] => solve::run(gunbai, tools, runs),
        [Suite::Guess] => guess::run(gunbai),
        [Suite::Heaps] => heaps::run(gunbai, tools, runs),
        [Suite::Chance] => chance::run(gunbai, tools, runs),
        [Suite::Qvbs] => qvbs::run(gunbai, tools, runs, args.qvbs.as_deref()),
        [Suite::Everyday] => everyday::run(gunbai, tools, runs),
        [Suite::Dice] => dice::run(gunbai, tools, runs),
        [Suite::Wasm] => wasm::run(gunbai, tools, runs, args.module.as_deref()),
        [Suite::Python] => {
            let script = format!("{}/python", measure::BENCH);
            ensure!(Command::new(script).status()?.success(), "bench/python failed");
            Ok(())
        }
        [] => run_apart(&args, Suite::value_variants()),
        _ => run_apart(&args, &args.suites),
    }
}

/// Each suite in a process of its own, because a child's peak memory starts at its parent's.
fn run_apart(args: &Args, suites: &[Suite]) -> Result<()> {
    for suite in suites.iter().filter_map(Suite::to_possible_value) {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--gunbai").arg(&args.gunbai).arg("--tools").arg(&args.tools);
        command.args([format!("--runs={}", args.runs), format!("--phones={}", args.phones)]);
        command.args(args.qvbs.iter().flat_map(|folder| ["--qvbs".as_ref(), folder.as_os_str()]));
        command.args(args.module.iter().flat_map(|file| ["--module".as_ref(), file.as_os_str()]));
        ensure!(command.arg(suite.get_name()).status()?.success(), "{} failed", suite.get_name());
        writeln!(io::stdout())?;
    }
    Ok(())
}
