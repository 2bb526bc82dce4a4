//! A distribution as bars, with its summary.

use std::io::{self, Write};
use std::iter::once;
use std::ops::Range;

use anyhow::Result;
use gunbai_ask::decimal::{Rounding, fixed, significant};
use gunbai_ask::{Distribution, Figure, Moments, Ratio, Subject};
use gunbai_plot::Curve;
use unicode_width::UnicodeWidthStr;

use super::{Args, Entry, Report, decimal, one_in};
use crate::output::{self, Out, printable};

/// With more scores than this, the far ends are gathered and the rest are grouped.
const MOST_ROWS: usize = 40;
/// The chance, out of this, that is gathered at each end.
const TAIL_SHARE: u32 = 10_000;
const BAR_WIDTH: f64 = 40.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const SHOWN_DIGITS: usize = 6;

pub fn print<'a>(report: &'a Report) -> Result<()> {
    if let Some(chances) = report.chances_of_yes().filter(|_| report.args.percentages().is_empty())
    {
        let row = |(entry, chance): (&'a Entry, Ratio)| {
            let label = printable(&entry.name()).into();
            (&entry.distribution, Row { label, chance, running: None })
        };
        let rows = report.entries.iter().zip(chances).map(row);
        let first = if report.entries[0].settings > 0 { "With" } else { report.heading };
        output::print(|out| {
            writeln!(out, "The chance of yes, which is 1 or true\n")?;
            table(out, first, None, rows, report.args)
        })?;
        report.warn(false);
        return Ok(());
    }
    output::print(|out| {
        report.entries.iter().enumerate().try_for_each(|(at, entry)| {
            write!(out, "{}", if at > 0 { "\n" } else { "" })?;
            summary(out, report, entry)?;
            bars(out, &entry.distribution, report.args)
        })
    })
}

/// A mean that would round to something short, and so look exact, gets more digits.
fn shown(mean: &Figure) -> String {
    let [short, long] =
        [SHOWN_DIGITS, 2 * SHOWN_DIGITS].map(|digits| mean.decimal(digits).unwrap_or_default());
    if short.len() < SHOWN_DIGITS { long } else { short }
}

fn summary(out: &mut Out, report: &Report, entry: &Entry) -> io::Result<()> {
    let found = &entry.distribution;
    writeln!(out, "{:15}{}", report.heading, printable(&found.position))?;
    if entry.settings > 0 {
        writeln!(out, "With           {}", printable(&entry.name()))?;
    }
    match &found.moments {
        _ if found.names().is_some() => {}
        Some(Moments { mean, deviation }) => {
            writeln!(out, "Mean           {}", shown(mean))?;
            let deviation = significant(deviation, SHOWN_DIGITS, Rounding::Nearest);
            writeln!(out, "Deviation      {deviation}")?;
        }
        None => writeln!(
            out,
            "Mean           unknown: the play that was not followed could score any amount"
        )?,
    }
    let percentile =
        |percentage| format!("{}%: {}", decimal(percentage), entry.percentile(percentage));
    let percentiles: Vec<String> = report.percentiles.iter().map(percentile).collect();
    if found.names().is_none() {
        writeln!(out, "Percentiles    {}", percentiles.join(", "))?;
    }
    if found.has_decisions {
        writeln!(
            out,
            "Strategy       the best for a {} mean{}",
            if report.args.min { "small" } else { "large" },
            if found.subject == Subject::Score { "" } else { " score" }
        )?;
    }
    let mut remarks = entry.remainder().into_iter().chain(entry.doubts());
    remarks.try_for_each(|remark| writeln!(out, "Note           {remark}"))
}

/// One line of the table.
struct Row {
    label: String,
    chance: Ratio,
    /// Of it or more, or of it or less. Named outcomes have none.
    running: Option<Ratio>,
}

fn bars(out: &mut Out, found: &Distribution, args: &Args) -> io::Result<()> {
    let is_at_most = args.curve() == Curve::AtMost;
    let rows =
        if found.names().is_some() { named_rows(found) } else { numbered_rows(found, is_at_most) };
    let running =
        found.names().is_none().then_some(if is_at_most { "At most" } else { "At least" });
    let first = if found.subject == Subject::Score { "Score" } else { "Outcome" };
    writeln!(out)?;
    table(out, first, running, rows.into_iter().map(|row| (found, row)), args)
}

/// `first` and `running` are headings. Each row comes with the distribution that it is from.
fn table<'a>(
    out: &mut Out,
    first: &str,
    running: Option<&str>,
    rows: impl Iterator<Item = (&'a Distribution, Row)>,
    args: &Args,
) -> io::Result<()> {
    let cells = |found: &Distribution, chance: &Ratio| {
        let figure = match args.digits {
            Some(places) => found.decimal(chance, places),
            None => match fixed(&((chance + &found.error) * Ratio::from(100)), 2) {
                text if text == "0.00" && !chance.is_zero() => "<0.01%".into(),
                text if text == "100.00" && !chance.is_one() => ">99.99%".into(),
                text => text + "%",
            },
        };
        once(figure).chain(args.one_in.then(|| one_in(found, chance)))
    };
    let headings = once("Chance")
        .chain(running)
        .flat_map(|name| once(name).chain(args.one_in.then_some("1 in")));
    let mut lines = vec![(Vec::from_iter(once(first).chain(headings).map(String::from)), 0.0)];
    for (found, Row { label, chance, running }) in rows {
        let figures = once(&chance).chain(&running).flat_map(|chance| cells(found, chance));
        lines.push((once(label).chain(figures).collect(), chance.to_f64().value()));
    }
    let widest =
        |column: usize| lines.iter().map(|(cells, _)| cells[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..lines[0].0.len()).map(widest));
    let tallest = lines.iter().map(|line| line.1).fold(f64::MIN_POSITIVE, f64::max);
    lines.iter().try_for_each(|(cells, height)| {
        let padded = cells.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column == 0 && running.is_none() {
                format!("{cell}{gap}  ")
            } else {
                format!("{gap}{cell}  ")
            }
        });
        let eighths = (8.0 * BAR_WIDTH * height / tallest).round() as usize;
        let line = padded.collect::<String>() + &"█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        writeln!(out, "{}", line.trim_end())
    })
}

fn numbered_rows(found: &Distribution, is_at_most: bool) -> Vec<Row> {
    let outcomes = &found.outcomes;
    let row = |group: Range<usize>| {
        let (first, last) = (&outcomes[group.start], &outcomes[group.end - 1]);
        let label = match group.len() {
            1 => first.score.to_string(),
            _ => format!("{} to {}", first.score, last.score),
        };
        let running = match is_at_most {
            true if group.end == outcomes.len() => Ratio::ONE - &found.above - &found.unplaced,
            true => last.at_most(),
            false if group.start == 0 => Ratio::ONE - &found.below,
            false => found.at_least(group.start),
        };
        Row {
            label,
            chance: last.at_most() - first.at_most() + &first.chance,
            running: Some(running),
        }
    };
    groups(found).into_iter().map(row).collect()
}

/// If there are many, the likeliest come first, and the rest share the last row.
fn named_rows(found: &Distribution) -> Vec<Row> {
    let chance = |at: usize| &found.outcomes[at].chance;
    let (mut shown, mut others) = (Vec::from_iter(0..found.outcomes.len()), Vec::new());
    if shown.len() > MOST_ROWS {
        shown.sort_by_key(|&at| std::cmp::Reverse(chance(at)));
        others = shown.split_off(MOST_ROWS - 1);
    }
    let row = |at| Row {
        label: printable(&found.value(at).to_string()).into(),
        chance: chance(at).clone(),
        running: None,
    };
    let rest = (!others.is_empty()).then(|| Row {
        label: format!("{} others", others.len()),
        chance: others.iter().fold(Ratio::ZERO, |sum, &at| sum + chance(at)),
        running: None,
    });
    shown.into_iter().map(row).chain(rest).collect()
}

/// Runs of outcomes, which between the far ends have one round width.
fn groups(Distribution { outcomes, .. }: &Distribution) -> Vec<Range<usize>> {
    let singly = |range: Range<usize>| range.map(|at| at..at + 1).collect::<Vec<_>>();
    if outcomes.len() <= MOST_ROWS {
        return singly(0..outcomes.len());
    }
    let tail = Ratio::ONE / Ratio::from(TAIL_SHARE);
    let reaching = |share: &Ratio| {
        outcomes.partition_point(|at| at.at_most() < *share).min(outcomes.len() - 1)
    };
    let (first, last) = (reaching(&tail), reaching(&(Ratio::ONE - &tail)));
    let mut groups = singly(first..last + 1);
    let (mut start, mut end) = (first, last + 1);
    if groups.len() > MOST_ROWS {
        let least = (&outcomes[last].score - &outcomes[first].score) / Ratio::from(MOST_ROWS - 1);
        let widths = (-100..).flat_map(|power| {
            [1, 2, 5].map(|digit| Ratio::from(digit) * Ratio::from(10).pow(power))
        });
        let width =
            widths.into_iter().find(|width| *width >= least).expect("they grow without bound");
        let bin = |at: usize| (&outcomes[at].score / &width).floor();
        start = (0..first).rfind(|&at| bin(at) != bin(first)).map_or(0, |before| before + 1);
        end = (last..outcomes.len()).find(|&at| bin(at) != bin(last)).unwrap_or(outcomes.len());
        let indices: Vec<usize> = (start..end).collect();
        groups = indices
            .chunk_by(|&a, &b| bin(a) == bin(b))
            .map(|run| run[0]..run[0] + run.len())
            .collect();
    }
    once(0..start)
        .chain(groups)
        .chain(once(end..outcomes.len()))
        .filter(|run| !run.is_empty())
        .collect()
}
