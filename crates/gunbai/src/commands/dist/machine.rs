//! Distributions as CSV, as JSON, and as bare numbers.

use std::io::Write;

use anyhow::Result;
use gunbai_ask::decimal::{Rounding, significant};
use gunbai_ask::{Distribution, Moments, Outcome, Quantile};
use serde_json::{Map, json};

use super::{Entry, Report, decimal};
use crate::chance::figure;
use crate::output::{self, Csv, Format};

const DIGITS: usize = 16;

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
        report.percentiles.iter().map(|at| [decimal(at), entry.bare_percentile(at)]).collect()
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
            let mut fields = match entry.percentile(percentage) {
                Quantile::Exact(score) => json!({ "score": score.to_string(), "exact": true }),
                Quantile::About(score) => json!({ "score": score.to_string(), "exact": false }),
                Quantile::Below(score) => json!({ "score": null, "exact": false, "below": score.to_string() }),
                Quantile::Above(score) => json!({ "score": null, "exact": false, "above": score.to_string() }),
                Quantile::Unknown => json!({ "score": null, "exact": false }),
            };
            fields["percent"] = json!(decimal(percentage));
            fields
        };
        let keys = entry.keys.iter().filter(|(name, _)| name != "position");
        let mean = found.moments.as_ref().map(|Moments { mean, .. }| {
            let mut fields = figure::json(mean);
            fields.entry("fraction").or_insert(json!(null));
            fields.entry("decimal").or_insert(json!(mean.decimal(DIGITS)));
            fields
        });
        let deviation = found.moments.as_ref().map(|moments| &moments.deviation);
        output::print_json(&json!({
            "position": position,
            "with": keys.map(|(name, value)| (name.clone(), json!(value))).collect::<Map<_, _>>(),
            "outcomes": found.outcomes.iter().enumerate().map(outcome).collect::<Vec<_>>(),
            "mean": mean,
            "deviation": deviation.map(|deviation| significant(deviation, DIGITS, Rounding::Nearest)),
            "percentiles": report.percentiles.iter().map(percentile).collect::<Vec<_>>(),
            "complete": found.remainder().is_zero() && !found.is_strategy_partial,
            "depends_on_ties": found.depends_on_ties,
            "remainder": found.remainder().to_string(),
            "below": below.to_string(),
            "above": above.to_string(),
            "unplaced": unplaced.to_string(),
        }))
    })
}
