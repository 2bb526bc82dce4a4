//! `gunbai dist`, and `gunbai dice`, which is the same for dice alone.

mod args;
mod comparison;
mod machine;
mod terminal;

use std::io::Write;

use anyhow::{Result, bail, ensure};
use gunbai_ask::decimal::{Rounding, rough, significant};
use gunbai_ask::{Distribute, Distribution, Quantile, Ratio, Source, Subject};
use gunbai_plot::Curve;

use self::args::Of;
pub use self::args::{Args, DiceArgs};
use crate::output::{self, Format, Level, printable};
use crate::solving::PlotFile;

/// The page's percentages have two places.
const PAGE_DIGITS: u32 = 4;
const ONE_IN_DIGITS: usize = 3;

/// One of the distributions that are compared.
struct Entry {
    /// The name and the value of each thing that tells it from the others.
    keys: Vec<(String, String)>,
    /// How many of those come before the position.
    settings: usize,
    distribution: Distribution,
}

/// What every way of printing needs.
struct Report<'a> {
    args: &'a Args,
    /// What the page calls a position.
    heading: &'static str,
    entries: Vec<Entry>,
    percentiles: Vec<Ratio>,
}

pub fn dist(args: Args) -> Result<()> {
    let positions = args.positions.iter().map(|position| Some(&**position));
    let positions = Vec::from_iter(positions.chain(args.positions.is_empty().then_some(None)));
    let key = (positions.len() > 1).then_some("position");
    run(&args, "Position", || entries(&args, args.game.source()?, &positions, key))
}

pub fn dice(DiceArgs { shared: args }: DiceArgs) -> Result<()> {
    let all = Vec::from_iter([&args.game.game].into_iter().chain(&args.positions));
    // The shell has split `3d6 + 2`, and its parts would be taken for three dice.
    let is_split = |text: &&String| {
        text.trim().ends_with(['+', '-', '*', '/', '<', '>', '=']) || text.starts_with('+')
    };
    ensure!(!all.iter().any(is_split), "write the dice whole and in quotes, as in '3d6 + 2'");
    if let Some(file) = all.iter().find(|text| text.ends_with(".game")) {
        bail!("this takes dice; for a file of rules, write `gunbai dist {}`", printable(file));
    }
    let key = (all.len() > 1).then_some("dice");
    run(&args, "Dice", || {
        let each = all.iter().map(|text| entries(&args, Source::dice(text), &[None], key));
        Ok(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    })
}

fn run(
    args: &Args,
    heading: &'static str,
    entries: impl FnOnce() -> Result<Vec<Entry>>,
) -> Result<()> {
    let plot =
        args.plot.as_ref().map(|path| PlotFile::new(path, &args.game.files())).transpose()?;
    let (asked, entries) = (args.percentages(), entries()?);
    let has_asked = !asked.is_empty();
    for Entry { distribution, .. } in &entries {
        ensure!(
            args.of != Some(Of::Outcome) || distribution.subject != Subject::Score,
            "the rules have no `outcome`"
        );
        ensure!(
            distribution.names().is_none() || (!has_asked && args.curve() == Curve::Each),
            "these outcomes are not numbers, so they have no percentiles, and no order for --at-least or \
             --at-most; --of score lists the scores"
        );
    }
    let percentiles =
        if has_asked { asked } else { Distribute::USUAL_PERCENTILES.map(Ratio::from).into() };
    let report = Report { args, heading, entries, percentiles };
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
    plot.map_or(Ok(()), |file| file.write(report.plot()))
}

/// `key` names the column that tells the positions apart, if there is to be one.
fn entries(
    args: &Args,
    source: Source,
    positions: &[Option<&str>],
    key: Option<&str>,
) -> Result<Vec<Entry>> {
    let question = |&position| {
        let mut question = Distribute::new(position);
        (question.play, question.minimise, question.cut) = (args.game.play(), args.min, args.cut);
        question.quantiles = args.percentages().iter().map(share).collect();
        question.with_moments = args.shows_page() || matches!(args.format.get(), Format::Json);
        question.only_quantiles =
            !(question.with_moments || question.quantiles.is_empty() || args.plot.is_some());
        question.digits =
            args.digits.or((args.shows_page() && !args.one_in).then_some(PAGE_DIGITS));
        question.of_scores = args.of == Some(Of::Score);
        (question, position)
    };
    let entry = |mut keys: Vec<(String, String)>, distribution: Distribution| {
        let settings = keys.len();
        keys.extend(key.map(|key| (key.into(), distribution.position.clone())));
        Entry { keys, settings, distribution }
    };
    let answers = args.game.run_on::<Distribute, _, _>(
        source,
        &args.sweep,
        |_| Ok(positions.iter().map(question).collect()),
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
        self.name_from(0)
    }

    /// Without the keys before the one at `first`.
    fn name_from(&self, first: usize) -> String {
        let key = |(at, (name, value)): (usize, &(String, String))| {
            if at < self.settings { format!("{name} = {value}") } else { value.clone() }
        };
        match Vec::from_iter(self.keys.iter().enumerate().skip(first).map(key)) {
            keys if keys.is_empty() => self.distribution.position.clone(),
            keys => keys.join(", "),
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

/// The N of "1 in N".
fn one_in(found: &Distribution, chance: &Ratio) -> String {
    let least = &found.error * Ratio::from(10).pow(ONE_IN_DIGITS as isize + 1);
    match *chance > least {
        true => significant(&(Ratio::ONE / chance), ONE_IN_DIGITS, Rounding::Nearest),
        false if found.error.is_zero() => "never".into(),
        false => {
            format!(">{}", significant(&(Ratio::ONE / (least + &found.error)), 1, Rounding::Down))
        }
    }
}

impl Report<'_> {
    fn chance(&self, found: &Distribution, chance: &Ratio) -> String {
        self.args.digits.map_or_else(|| chance.to_string(), |places| found.decimal(chance, places))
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
