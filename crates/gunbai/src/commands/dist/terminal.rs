//! A distribution as bars, with its summary.

use std::io::{self, Write};
use std::iter::once;
use std::ops::Range;

use anyhow::Result;
use gunbai_ask::decimal::{Rounding, fixed, significant};
use gunbai_ask::{Distribution, Figure, Moments, Ratio};

use super::{Entry, Report, decimal};
use crate::output::{self, Out, printable};

/// With more scores than this, the far ends are gathered and the rest are grouped.
const MOST_ROWS: usize = 40;
/// The chance, out of this, that is gathered at each end.
const TAIL_SHARE: u32 = 10_000;
const BAR_WIDTH: f64 = 40.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const SHOWN_DIGITS: usize = 6;

pub fn print(report: &Report) -> Result<()> {
    output::print(|out| {
        report.entries.iter().enumerate().try_for_each(|(at, entry)| {
            write!(out, "{}", if at > 0 { "\n" } else { "" })?;
            summary(out, report, entry)?;
            bars(out, &entry.distribution, report.args.digits)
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
    writeln!(out, "Position       {}", found.position)?;
    if entry.keys.iter().any(|(name, _)| name != "position") {
        writeln!(out, "With           {}", printable(&entry.name()))?;
    }
    match &found.moments {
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
    writeln!(out, "Percentiles    {}", percentiles.join(", "))?;
    if found.has_decisions {
        writeln!(
            out,
            "Strategy       the best for a {} mean",
            if report.args.min { "small" } else { "large" }
        )?;
    }
    let mut remarks = entry.remainder().into_iter().chain(entry.doubts());
    remarks.try_for_each(|remark| writeln!(out, "Note           {remark}"))
}

fn bars(out: &mut Out, found: &Distribution, digits: Option<u32>) -> io::Result<()> {
    let outcomes = &found.outcomes;
    let percent = |chance: &Ratio| match digits {
        Some(places) => fixed(chance, places),
        None => match fixed(&(chance * Ratio::from(100)), 2) {
            text if text == "0.00" => "<0.01%".into(),
            text if text == "100.00" && !chance.is_one() => ">99.99%".into(),
            text => text + "%",
        },
    };
    let row = |group: Range<usize>| {
        let (first, last) = (&outcomes[group.start], &outcomes[group.end - 1]);
        let chance = &last.at_most - &first.at_most + &first.chance;
        let label = match group.len() {
            1 => first.score.to_string(),
            _ => format!("{} to {}", first.score, last.score),
        };
        let at_least =
            if group.start == 0 { Ratio::ONE - &found.below } else { found.at_least(group.start) };
        ([label, percent(&chance), percent(&at_least)], chance.to_f64().value())
    };
    let mut rows = vec![(["Score", "Chance", "At least"].map(String::from), 0.0)];
    rows.extend(groups(found).into_iter().map(row));
    let [a, b, c] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row.0[column].len()).max().unwrap_or(0));
    let tallest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
    writeln!(out)?;
    rows.iter().try_for_each(|([label, chance, at_least], height)| {
        let eighths = (8.0 * BAR_WIDTH * height / tallest).round() as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        writeln!(out, "{}", format!("{label:>a$}  {chance:>b$}  {at_least:>c$}  {bar}").trim_end())
    })
}

/// Runs of outcomes, which between the far ends have one round width.
fn groups(Distribution { outcomes, .. }: &Distribution) -> Vec<Range<usize>> {
    let singly = |range: Range<usize>| range.map(|at| at..at + 1).collect::<Vec<_>>();
    if outcomes.len() <= MOST_ROWS {
        return singly(0..outcomes.len());
    }
    let tail = Ratio::ONE / Ratio::from(TAIL_SHARE);
    let reaching =
        |share: &Ratio| outcomes.partition_point(|at| at.at_most < *share).min(outcomes.len() - 1);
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
