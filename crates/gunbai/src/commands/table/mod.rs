//! `gunbai table`.

mod grid;
mod machine;
pub mod summary;
mod terminal;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gunbai_ask::{Chance, Game, Mean, Measure, Sweep, Tabulate};
use gunbai_plot::Plot;

use crate::chance::{ChanceArgs, MeanArgs, estimate_note, sweep};
use crate::output::{self, Format, FormatArgs, Level};
use crate::solving::{GameArgs, PlotFile, SayArg};

/// Values over ranges of positions, to see the pattern
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai table kayles 'row(0..200)'
  gunbai table wythoff 'heaps(0..300, 0..300)' --plot wythoff.png
  gunbai table vs-atcoder 'pile(0..=5, 0..20)' --format csv
  gunbai table risk 'battle(1..=10, 1..=10)' --of odds --digits 3
  gunbai table pig --sweep goal=10..=30 --of odds --digits 3
  gunbai table blackjack 'first(9..=17, 0, 1..=10)' --of decision")]
#[command(mut_group("mean", |group| group.requires("of")))]
#[command(mut_group("chance", |group| group.requires("of")))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position with ranges for arguments, such as 'pile(0..=5, 0..n)' or 'pair(0..9, 0..=a)'
    #[arg(required_unless_present = "sweep")]
    positions: Option<String>,
    /// A param as an axis, as in 'p=0.4..=0.6 by 0.1' or 'p=1/3,3/4'; the position may then be left out
    #[arg(long, value_name = "NAME=VALUES", value_parser = sweep, conflicts_with = "cases")]
    sweep: Vec<Sweep>,
    /// Draw it too, as a .png or .svg file: a scatter or a line for one axis, a heat map for two
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "modulus"])]
    plot: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    /// What to tabulate [default: Grundy values, or else winners]
    #[arg(long, ignore_case = true)]
    of: Option<Of>,
    /// What the decisions are best for [default: expect for rules with scores, and odds for rules with wins]
    #[arg(long = "for", value_name = "AIM", ignore_case = true)]
    aim: Option<Aim>,
    #[command(flatten)]
    say: SayArg,
    #[command(flatten)]
    chance: ChanceArgs,
    #[command(flatten)]
    mean: MeanArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Aim {
    Odds,
    Expect,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Of {
    /// Who wins, in place of the Grundy value
    Winner,
    /// The probability that the player to move wins
    Odds,
    /// That player's expected score, less the opponent's
    Expect,
    /// The best decision
    Decision,
}

impl Args {
    fn wants_winners(&self) -> bool {
        self.of == Some(Of::Winner) || self.say.is_given()
    }

    fn question(&self, game: &Game) -> Result<Tabulate> {
        let mut question = self.positions.as_deref().map_or_else(Tabulate::of_start, Tabulate::new);
        let measure = match (self.of, self.aim) {
            (None | Some(Of::Winner), _) => None,
            (Some(Of::Odds), _) | (_, Some(Aim::Odds)) => Some(Measure::Odds),
            (Some(Of::Expect), _) | (_, Some(Aim::Expect)) => Some(Measure::Expectation),
            (Some(Of::Decision), None) if self.mean.get() != Mean::Total => Some(Measure::Expectation),
            (Some(Of::Decision), None) => Some(game.aim().context(
                "the rules have both scores and wins, so say what the decisions are to be best for: \
                 --for odds, or --for expect",
            )?),
        };
        question.play = self.game.play();
        (question.winner, question.decision) =
            (self.wants_winners(), self.of == Some(Of::Decision));
        question.chance = measure.map(|measure| self.chance.of(measure));
        question.chance.iter_mut().for_each(|chance| chance.mean = self.mean.get());
        Ok(question)
    }
}

pub fn run(args: Args) -> Result<()> {
    let plot =
        args.plot.as_ref().map(|path| PlotFile::new(path, &args.game.files())).transpose()?;
    let (game, positions) = (&args.game, args.positions.as_deref());
    let is_for_chance = args.chance.of(Measure::Odds) != Chance::new(Measure::Odds);
    ensure!(
        args.of != Some(Of::Winner) || !is_for_chance,
        "--min and the kinds of answer are for --of odds, --of expect and --of decision"
    );
    ensure!(args.aim.is_none() || args.of == Some(Of::Decision), "--for is for --of decision");
    ensure!(
        !args.say.is_given() || matches!(args.of, None | Some(Of::Winner)),
        "--say gives words for winners, so it goes only with --of winner"
    );
    let tables = game.run::<Tabulate, _, _>(
        &args.sweep,
        |game| Ok(vec![(args.question(game)?, positions)]),
        |compiled, question, input, budget| match game.cases {
            true => game.each_case(compiled, question, input, budget),
            false => compiled.table(question, input, budget).map(|table| vec![table]),
        },
    )?;
    let flag = if args.wants_winners() { " --winner" } else { "" };
    let guess = positions.filter(|_| args.sweep.is_empty());
    let guess = guess.map(|positions| format!("gunbai guess {}{flag}", game.retyped(positions)));
    for table in &tables.each {
        // The table is printed first, so that a plot that fails loses nothing.
        match args.format.get() {
            Format::Table => terminal::print(
                table,
                &args.say,
                args.game.quiet,
                plot.is_some(),
                guess.as_deref(),
            )?,
            format @ (Format::Csv | Format::Excel) => machine::print_csv(table, &args.say, format)?,
            Format::Json => machine::print_json(table)?,
        }
        table.left_out().inspect(|chance| {
            output::report(Level::Warning, format_args!("each value is {}", estimate_note(chance)))
        });
        if table.depends_on_ties {
            output::report(Level::Warning, Mean::TIE_NOTE);
        }
        if let Some(file) = &plot {
            file.write(Plot::of_table(table))?;
        }
    }
    tables.complete(|table| table.stopped.as_ref())
}
