//! Distributions as CSV, as JSON, and as bare numbers.

use std::io::Write;

use anyhow::Result;
use gunbai_ask::{Distribution, Outcome};
use serde_json::{Map, json};

use super::{Entry, Report, decimal};
use crate::output::{self, Csv, Format};

fn rows(report: &Report, entry: &Entry) -> Vec<[String; 2]> {
    let row = |(at, Outcome { score, chance, .. }): (usize, &Outcome)| match report.args.at_least {
        true => [score.to_string(), report.chance(&entry.distribution.at_least(at))],
        false => [score.to_string(), report.chance(chance)],
    };
    entry.distribution.outcomes.iter().enumerate().map(row).collect()
}

/// An empty line parts one distribution from the next.
pub fn print_plain(report: &Report) -> Result<()> {
    output::print(|out| {
        report.entries.iter().enumerate().try_for_each(|(at, entry)| {
            write!(out, "{}", if at > 0 { "\n" } else { "" })?;
            rows(report, entry)
                .iter()
                .try_for_each(|[score, chance]| writeln!(out, "{score} {chance}"))
        })
    })
}

pub fn print_csv(report: &Report, format: Format) -> Result<()> {
    let header = ["score", if report.args.at_least { "at_least" } else { "chance" }];
    write_csv(report, format, header, |entry| rows(report, entry))
}

pub fn print_percentile_csv(report: &Report, format: Format) -> Result<()> {
    write_csv(report, format, ["percentile", "score"], |entry| {
        report.percentiles.iter().map(|at| [decimal(at), entry.percentile(at).0]).collect()
    })
}

fn write_csv(
    Report { entries, .. }: &Report,
    format: Format,
    header: [&str; 2],
    rows: impl Fn(&Entry) -> Vec<[String; 2]>,
) -> Result<()> {
    let keys = entries.iter().take(1).flat_map(|entry| &entry.keys).map(|(name, _)| &**name);
    Csv::print(format, &keys.chain(header).collect::<Vec<_>>(), |csv| {
        for (entry, row) in
            entries.iter().flat_map(|entry| rows(entry).into_iter().map(move |row| (entry, row)))
        {
            entry.keys.iter().try_for_each(|(_, value)| csv.value(value))?;
            row.iter().try_for_each(|number| csv.numeral(number))?;
            csv.end_row()?;
        }
        Ok(())
    })
}

/// A line for each distribution. Every number is a string.
pub fn print_json(report: &Report) -> Result<()> {
    report.entries.iter().try_for_each(|entry| {
        let found @ Distribution { position, below, above, unplaced, .. } = &entry.distribution;
        let outcome = |(at, Outcome { score, chance, .. }): (usize, &Outcome)| {
            let (chance, at_least) = (report.chance(chance), report.chance(&found.at_least(at)));
            json!({ "score": score.to_string(), "chance": chance, "at_least": at_least })
        };
        let percentile = |percentage| {
            let (score, is_exact) = entry.percentile(percentage);
            json!({ "percent": decimal(percentage), "score": score, "exact": is_exact })
        };
        let keys = entry.keys.iter().filter(|(name, _)| name != "position");
        let (mean, deviation) = found.moments();
        output::print_json(&json!({
            "position": position,
            "with": keys.map(|(name, value)| (name.clone(), json!(value))).collect::<Map<_, _>>(),
            "outcomes": found.outcomes.iter().enumerate().map(outcome).collect::<Vec<_>>(),
            "mean": { "fraction": found.exact_mean().map(|mean| mean.to_string()), "decimal": mean.to_string() },
            "deviation": deviation.to_string(),
            "percentiles": report.percentiles.iter().map(percentile).collect::<Vec<_>>(),
            "complete": found.remainder().is_zero() && !found.is_strategy_partial,
            "remainder": found.remainder().to_string(),
            "below": below.to_string(),
            "above": above.to_string(),
            "unplaced": unplaced.to_string(),
        }))
    })
}
