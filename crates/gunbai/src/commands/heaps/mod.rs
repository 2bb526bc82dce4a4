//! `gunbai heaps`.

mod interruption;
mod position;
mod run;
mod survey;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gunbai_ask::heaps::{self, DEFAULT_UP_TO, HeapRule, Survey};
use gunbai_ask::{Budget, library};
use gunbai_plot::Plot;

pub use self::run::Interrupted;
use crate::output::{Format, FormatArgs, grouped};
use crate::solving::{Failure, LimitArgs, PlotFile, SayArg, duration};
use crate::typed::whole_number;

const MOST_THREADS: i64 = 1024;

/// Grundy values of a game on heaps, until a period is proved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai heaps 0.77
  gunbai heaps sub:1,3,4 --up-to 30 --format csv
  gunbai heaps 0.77 --position 5,12,1000000000000000000
  gunbai heaps .6 --up-to 1e8 --checkpoint officers.heaps --plot officers.png")]
#[command(mut_arg("say", |say| say.requires("position")))]
pub struct Args {
    /// An octal code such as 0.77, .137 or 4.3; a subtraction set such as sub:1,3,4; or `grundy`
    #[arg(value_name = "CODE", value_parser = rule)]
    rule: HeapRule,
    /// The largest heap, as in 5000, 1e8 or 2^20 [default: 1000000]
    #[arg(long, value_name = "N", value_parser = heap)]
    up_to: Option<u64>,
    /// Who wins with these heaps, and how
    #[arg(long, value_name = "HEAP,...", value_parser = heaps, conflicts_with = "plot")]
    position: Option<Position>,
    #[command(flatten)]
    say: SayArg,
    /// Draw the values too, as a .png or .svg file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Go on from this file if it exists; save to it at intervals, on Ctrl-C and at the end
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between saves, as in 30 or 10m
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = duration, requires = "checkpoint")]
    save_every: Duration,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Print only the period or the largest value; with --position, only the winner
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone)]
struct Position(Vec<u64>);

fn rule(text: &str) -> Result<HeapRule> {
    ensure!(
        library::find(text).is_none() && !text.ends_with(".game"),
        "this takes a code; `gunbai solve` and `gunbai table` take rules, and prove their periods too"
    );
    Ok(heaps::rule(text)?)
}

fn heap(text: &str) -> Result<u64> {
    whole_number(text).context("give a whole number below 2^64, such as 5000, 1e8 or 2^20")
}

fn heaps(text: &str) -> Result<Position> {
    let sizes = text.split([',', '，', '、', ' ', '+', '＋']).filter(|size| !size.is_empty());
    let sizes: Vec<&str> = sizes.collect();
    if sizes.is_empty() || sizes.iter().any(|size| size.len() > 1 && size.starts_with('0')) {
        bail!("commas separate the heaps, as in 5,12,1000000; write none within a number");
    }
    sizes.into_iter().map(heap).collect::<Result<_>>().map(Position)
}

pub fn run(args: Args) -> Result<()> {
    let checkpoint = Vec::from_iter(args.checkpoint.as_deref().map(|path| ("checkpoint", path)));
    let plot = args.plot.as_ref().map(|path| PlotFile::new(path, &checkpoint)).transpose()?;
    let (limits, format) = (args.limits.get(), args.format.get());
    let budget = Budget::new(limits);
    let survey = |up_to: Option<u64>| {
        let heaps = run::solve(&args, limits, budget.clone(), up_to.unwrap_or(DEFAULT_UP_TO));
        heaps.map(|heaps| Survey::new(heaps, up_to))
    };
    if let Some(Position(sizes)) = &args.position {
        ensure!(
            matches!(format, Format::Table | Format::Json),
            "--format csv lists the values of single heaps, so it does not go with --position"
        );
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let up_to = heaps::reach(&args.rule, largest, args.up_to);
        let sum = survey(Some(up_to))?.sum(sizes).ok_or_else(|| {
            Failure::at_limit(format!(
                "heap {} needs a period, and none is proved up to {}; --up-to sets that limit",
                grouped(largest),
                grouped(up_to)
            ))
        })?;
        return position::print(&args, sizes, &sum);
    }

    let survey = survey(args.up_to)?;
    // The result is printed first, so that a plot that fails loses nothing.
    match format {
        Format::Table => survey::print(&survey, args.quiet)?,
        Format::Csv | Format::Excel => survey::print_csv(&survey, format, &budget)?
            .map_err(|limit| Failure::new(&limit.into(), limits))?,
        Format::Json => survey::print_json(&survey)?,
    }
    plot.map_or(Ok(()), |file| file.write(Ok(Plot::of_heaps(&survey))))
}
