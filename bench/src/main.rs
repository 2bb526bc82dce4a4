//! Measures gunbai beside its baselines, in the same run. `scripts/bench` builds and runs it.

mod chance;
mod heaps;
mod measure;
mod rank;
mod solve;

use std::path::PathBuf;

use anyhow::Result;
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
    /// Which comparisons to run [default: all]
    suites: Vec<Suite>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Rank,
    Solve,
    Heaps,
    Chance,
}

fn main() -> Result<()> {
    let args = Args::parse();
    std::fs::create_dir_all(&args.tools)?;
    let suites = if args.suites.is_empty() { Suite::value_variants() } else { &args.suites };
    for suite in suites {
        match suite {
            Suite::Rank => rank::run(&args.gunbai, args.runs)?,
            Suite::Solve => solve::run(&args.gunbai, &args.tools, args.runs)?,
            Suite::Heaps => heaps::run(&args.gunbai, &args.tools, args.runs)?,
            Suite::Chance => chance::run(&args.gunbai, &args.tools, args.runs)?,
        }
    }
    Ok(())
}
