//! `gunbai dist`.

mod machine;
mod terminal;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gunbai_ask::decimal::{Rounding, fixed, rough, significant};
use gunbai_ask::{Distribute, Distribution, Quantile, Ratio, Sweep, parse_number};
use gunbai_plot::Plot;

use crate::chance::{cut, digits, sweep};
use crate::output::{self, Format, FormatArgs, Level, printable};
use crate::solving::{GameArgs, PlotFile};
use crate::typed::fold;

const USUAL_PERCENTILES: [u8; 7] = [1, 10, 25, 50, 75, 90, 99];

/// The chance of each total score, with percentiles and plots
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai dist ability-score
  gunbai dist gacha --percentile 50,90,99 -q
  gunbai dist gacha --sweep copies=1..=3 --at-least --plot gacha.png
  gunbai dist solitaire-pig --set goal=30 --min --format csv --digits 6")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position, or several to compare [default: the game's `start`]
    positions: Vec<String>,
    /// The player to move wants the mean small, and the opponent wants it large
    #[arg(long)]
    min: bool,
    /// For each, the least score whose chance of it or less reaches so many per cent; with -q, print only them
    #[arg(long, value_name = "P,P,…", value_parser = percentages, alias = "percentiles")]
    percentile: Vec<Percentages>,
    /// Plot and list the chance of each score or more, in place of its own
    #[arg(long)]
    at_least: bool,
    /// Where scores have no bound, list them until less than this chance is left [default: 1e-9]
    #[arg(long, value_name = "CHANCE", value_parser = cut)]
    cut: Option<f64>,
    /// Give chances as decimals with N places, in place of fractions
    #[arg(long, value_name = "N", value_parser = digits())]
    digits: Option<u32>,
    /// Compare the values of a param, as in 'n=1..=4' or 'p=1/3,3/4'
    #[arg(long, value_name = "NAME=VALUES", value_parser = sweep, conflicts_with = "cases")]
    sweep: Vec<Sweep>,
    /// Draw it too, as a .png or .svg file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
}

#[derive(Clone)]
struct Percentages(Vec<Ratio>);

fn percentages(text: &str) -> Result<Percentages> {
    let percentage = |text: &str| {
        let number = parse_number(text.trim_end_matches('%'));
        let number = number.filter(|number| (Ratio::ZERO..=Ratio::from(100)).contains(number));
        number.context("give numbers from 0 to 100, such as 50,90,99.9")
    };
    let text = fold(text);
    let words = text.split([',', '、', ';', ' ']).filter(|word| !word.is_empty());
    words.map(percentage).collect::<Result<_>>().map(Percentages)
}

/// One of the distributions that are compared.
struct Entry {
    /// The name and the value of each thing that tells it from the others.
    keys: Vec<(String, String)>,
    distribution: Distribution,
}

/// What every way of printing needs.
struct Report<'a> {
    args: &'a Args,
    entries: Vec<Entry>,
    percentiles: Vec<Ratio>,
}

pub fn run(args: Args) -> Result<()> {
    let plot =
        args.plot.as_ref().map(|path| PlotFile::new(path, &args.game.files())).transpose()?;
    let asked: Vec<Ratio> = args.percentile.iter().flat_map(|list| list.0.clone()).collect();
    let entries = entries(&args, &asked)?;
    let has_asked = !asked.is_empty();
    let percentiles = if has_asked { asked } else { USUAL_PERCENTILES.map(Ratio::from).into() };
    let report = Report { args: &args, entries, percentiles };
    match args.format.get() {
        Format::Json => machine::print_json(&report)?,
        Format::Table if args.shows_page() => terminal::print(&report)?,
        format => {
            match (format, has_asked) {
                (Format::Table, true) => report.print_percentiles()?,
                (Format::Table, false) => machine::print_plain(&report)?,
                (_, true) => machine::print_percentile_csv(&report, format)?,
                (_, false) => machine::print_csv(&report, format)?,
            }
            report.warn(has_asked);
        }
    }
    let named: Vec<_> =
        report.entries.iter().map(|entry| (entry.name(), &entry.distribution)).collect();
    plot.map_or(Ok(()), |file| file.write(Plot::of_distributions(&named, args.at_least)))
}

impl Args {
    fn shows_page(&self) -> bool {
        matches!(self.format.get(), Format::Table) && !self.game.quiet && !self.game.cases
    }
}

fn entries(args: &Args, percentiles: &[Ratio]) -> Result<Vec<Entry>> {
    let question = |position| {
        let mut question = Distribute::new(position);
        (question.play, question.minimise, question.cut) = (args.game.play(), args.min, args.cut);
        question.quantiles = percentiles.iter().map(share).collect();
        question.with_moments = args.shows_page() || matches!(args.format.get(), Format::Json);
        (question, position)
    };
    let positions = args.positions.iter().map(|position| Some(&**position));
    let questions = positions.chain(args.positions.is_empty().then_some(None)).map(question);
    let entry = |mut keys: Vec<(String, String)>, distribution: Distribution| {
        keys.extend(
            (args.positions.len() > 1).then(|| ("position".into(), distribution.position.clone())),
        );
        Entry { keys, distribution }
    };
    let answers = args.game.run::<Distribute, _, _>(
        &args.sweep,
        |_| Ok(questions.collect()),
        |game, question, input, budget| {
            if args.game.cases {
                let cases =
                    args.game.each_case(game, question, input, budget)?.into_iter().zip(1u64..);
                return Ok(cases
                    .map(|(found, case)| entry(vec![("case".into(), case.to_string())], found))
                    .collect());
            }
            let keys =
                |values| args.sweep.iter().map(|sweep| sweep.param().into()).zip(values).collect();
            let settings = game.sweep(question, input, budget)?.into_iter();
            Ok(settings.map(|(values, found)| entry(keys(values), found)).collect())
        },
    )?;
    Ok(answers.each)
}

fn share(percentage: &Ratio) -> Ratio {
    percentage / Ratio::from(100)
}

/// A percentage as it was typed.
fn decimal(number: &Ratio) -> String {
    significant(number, 30, Rounding::Nearest)
}

impl Entry {
    fn name(&self) -> String {
        let key = |(name, value): &(String, String)| {
            if name == "position" { value.clone() } else { format!("{name} = {value}") }
        };
        match &self.keys[..] {
            [] => self.distribution.position.clone(),
            keys => keys.iter().map(key).collect::<Vec<_>>().join(", "),
        }
    }

    fn percentile(&self, percentage: &Ratio) -> Quantile {
        self.distribution.quantile(&share(percentage))
    }

    /// As one word, for a line or a CSV of them.
    fn bare_percentile(&self, percentage: &Ratio) -> String {
        match self.percentile(percentage) {
            Quantile::About(score) => score.to_string(),
            Quantile::Below(score) => format!("<{score}"),
            Quantile::Above(score) => format!(">{score}"),
            other @ (Quantile::Exact(_) | Quantile::Unknown) => other.to_string(),
        }
    }

    /// A sentence on the strategy, if it is not the one best.
    fn doubts(&self) -> impl Iterator<Item = String> {
        let Distribution { is_strategy_partial, depends_on_ties, .. } = self.distribution;
        let partial = "the strategy is only the best within the positions explored";
        let tied =
            "the best decisions tie, and other strategies with the same mean give other chances";
        let doubts = [is_strategy_partial.then_some(partial), depends_on_ties.then_some(tied)];
        doubts.into_iter().flatten().map(Into::into)
    }

    /// A sentence on what is not listed.
    fn remainder(&self) -> Option<String> {
        let Distribution { below, above, unplaced, .. } = &self.distribution;
        let remainder = rough(&self.distribution.remainder());
        let detail = match (above.is_zero(), below.is_zero(), unplaced.is_zero()) {
            (true, true, true) => return None,
            (false, _, true) => "for higher scores".into(),
            (_, false, true) => "for lower scores".into(),
            _ => format!("and each chance may be too low by {}", rough(unplaced)),
        };
        Some(format!("a remainder of {remainder} is left, {detail}"))
    }
}

impl Report<'_> {
    fn chance(&self, chance: &Ratio) -> String {
        self.args.digits.map_or_else(|| chance.to_string(), |places| fixed(chance, places))
    }

    fn print_percentiles(&self) -> Result<()> {
        output::print(|out| {
            self.entries.iter().try_for_each(|entry| {
                let scores =
                    self.percentiles.iter().map(|percentage| entry.bare_percentile(percentage));
                writeln!(out, "{}", scores.collect::<Vec<_>>().join(" "))
            })
        })
    }

    /// What a reader of bare numbers would miss.
    fn warn(&self, shows_percentiles: bool) {
        for entry in &self.entries {
            let place = if entry.keys.is_empty() {
                String::new()
            } else {
                format!("{}: ", printable(&entry.name()))
            };
            let doubt = |percentage| match entry.percentile(percentage) {
                Quantile::Exact(_) => None,
                Quantile::About(_) => {
                    Some(format!("percentile {} is an estimate", decimal(percentage)))
                }
                other => Some(format!("percentile {} is {other}", decimal(percentage))),
            };
            let shown = self.percentiles.iter().filter(|_| shows_percentiles);
            let unsure: Vec<String> = shown.filter_map(doubt).collect();
            let remainder = entry.remainder().filter(|_| !shows_percentiles || !unsure.is_empty());
            for remark in unsure.into_iter().chain(remainder).chain(entry.doubts()) {
                output::report(Level::Note, format_args!("{place}{remark}"));
            }
        }
    }
}
