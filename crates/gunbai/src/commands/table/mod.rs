//! `gunbai table`.

mod machine;
mod picture;
mod terminal;
mod values;

use std::path::PathBuf;

use anyhow::Result;
use gunbai_rules::Question;

use self::values::Values;
use crate::chance::{ChanceArgs, Measure};
use crate::output::{Format, FormatArgs};
use crate::plot::PlotFile;
use crate::solving::{GameArgs, Stake};

/// Values over ranges of positions, to see the pattern
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai table kayles 'row(0..200)'
  gunbai table wythoff 'heaps(0..300, 0..300)' --plot wythoff.png
  gunbai table vs-atcoder 'pile(0..=5, 0..20)' --format csv
  gunbai table risk 'battle(1..=10, 1..=10)' --of odds --digits 3")]
#[command(mut_group("chance", |group| group.requires("of")))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position with ranges for arguments, such as 'pile(0..=5, 0..n)'
    positions: String,
    /// Draw it too, as a .png or .svg file: a scatter for one range, a heat map for two
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "modulus"])]
    plot: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    /// What to tabulate for a game of chance [default: Grundy values, or else winners]
    #[arg(long, ignore_case = true)]
    of: Option<Measure>,
    #[command(flatten)]
    chance: ChanceArgs,
}

pub fn run(args: Args) -> Result<()> {
    let plot = args.plot.map(PlotFile::new).transpose()?;
    let (question, mut stopped) = (Question::Table(&args.positions), None);
    let tables = match args.of {
        None => args.game.answer(question, Stake::Winning, Values::solve)?,
        Some(measure) => args.game.answer(question, measure.stake(), |loaded| {
            let (values, stop) = Values::of_chance(loaded, measure, &args.chance)?;
            stopped = stopped.take().or(stop);
            Ok(values)
        })?,
    };
    for values in tables {
        // The table is printed first, so that a plot that fails loses nothing.
        match args.format.get() {
            Format::Table => terminal::print(&values, args.game.quiet, plot.is_some())?,
            Format::Csv => machine::print_csv(&values)?,
            Format::Json => machine::print_json(&values)?,
        }
        if let Some(plot) = &plot {
            plot.write(&picture::draw(&values)?)?;
        }
    }
    stopped.map_or(Ok(()), |failure| Err(failure.into()))
}
