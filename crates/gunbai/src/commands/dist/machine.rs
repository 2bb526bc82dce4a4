//! Distributions as CSV, as JSON, and as bare numbers.

use std::io::Write;

use anyhow::Result;
use gunbai_ask::decimal::{Rounding, significant};
use gunbai_ask::{Distribution, Moments, Named, Outcome, Quantile, Ratio, Subject};
use gunbai_plot::Curve;
use serde_json::{Map, json};

use super::{Entry, Report, decimal, one_in};
use crate::chance::figure;
use crate::output::{self, Csv, Format, printable};

const DIGITS: usize = 16;
/// For a remainder that was found in floating point.
const REMAINDER_DIGITS: usize = 6;

/// A score or an outcome, and the numbers beside it.
type Row = (Named, Vec<String>);

fn rows(report: &Report, Entry { distribution: found, .. }: &Entry) -> Vec<Row> {
    let row = |at| {
        let chance = report.args.curve().chance(found, at);
        let numbers = [report.chance(found, &chance)].into_iter();
        (
            found.value(at),
            numbers.chain(report.args.one_in.then(|| one_in(found, &chance))).collect(),
        )
    };
    (0..found.outcomes.len()).map(row).collect()
}

/// An empty line parts one distribution from the next.
pub fn print_plain(report: &Report) -> Result<()> {
    output::print(|out| {
        report.entries.iter().enumerate().try_for_each(|(at, entry)| {
            write!(out, "{}", if at > 0 { "\n" } else { "" })?;
            rows(report, entry).iter().try_for_each(|(value, numbers)| {
                writeln!(out, "{} {}", printable(&value.to_string()), numbers.join(" "))
            })
        })
    })
}

pub fn print_csv(report: &Report, format: Format) -> Result<()> {
    let chance = match report.args.curve() {
        Curve::Each => "chance",
        Curve::AtLeast => "at_least",
        Curve::AtMost => "at_most",
    };
    let header =
        [subject(report), chance].into_iter().chain(report.args.one_in.then_some("one_in"));
    write_csv(report, format, header.collect(), |entry| rows(report, entry))
}

pub fn print_percentile_csv(report: &Report, format: Format) -> Result<()> {
    write_csv(report, format, vec!["percentile", subject(report)], |entry| {
        report
            .percentiles
            .iter()
            .map(|at| (Named::Text(decimal(at)), vec![entry.bare_percentile(at)]))
            .collect()
    })
}

fn subject(Report { entries, .. }: &Report) -> &'static str {
    entries.first().map_or(Subject::Score.word(), |entry| entry.distribution.subject.word())
}

fn write_csv(
    Report { entries, .. }: &Report,
    format: Format,
    header: Vec<&str>,
    rows: impl Fn(&Entry) -> Vec<Row>,
) -> Result<()> {
    let keys = entries.iter().take(1).flat_map(|entry| &entry.keys).map(|(name, _)| &**name);
    let is_of_percentiles = header[0] == "percentile";
    Csv::print(format, &keys.chain(header).collect::<Vec<_>>(), |csv| {
        for (entry, (first, numbers)) in
            entries.iter().flat_map(|entry| rows(entry).into_iter().map(move |row| (entry, row)))
        {
            entry.keys.iter().try_for_each(|(_, value)| csv.value(value))?;
            match is_of_percentiles || matches!(first, Named::Number(_)) {
                true => csv.numeral(&first.to_string())?,
                false => csv.text(&first.to_string())?,
            }
            numbers.iter().try_for_each(|number| csv.numeral(number))?;
            csv.end_row()?;
        }
        Ok(())
    })
}

/// A line for each distribution. Every number is a string.
pub fn print_json(report: &Report) -> Result<()> {
    report.entries.iter().try_for_each(|entry| {
        let found @ Distribution { position, below, above, unplaced, .. } = &entry.distribution;
        let (subject, is_ordered) = (found.subject.word(), found.names().is_none());
        let outcome = |(at, row @ Outcome { chance, .. }): (usize, &Outcome)| {
            let mut fields = json!({ subject: found.value(at).to_string(), "chance": report.chance(found, chance) });
            if is_ordered {
                fields["at_least"] = json!(report.chance(found, &found.at_least(at)));
                fields["at_most"] = json!(report.chance(found, &row.at_most()));
            }
            if report.args.one_in {
                fields["one_in"] = json!(one_in(found, chance));
            }
            fields
        };
        let remainder = |chance: &Ratio| match found.error.is_zero() {
            true => chance.to_string(),
            false => significant(chance, REMAINDER_DIGITS, Rounding::Up),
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
        let keys = entry.keys[..entry.settings].iter();
        let mean = found.moments.as_ref().map(|Moments { mean, .. }| {
            let mut fields = figure::json(mean);
            fields.entry("fraction").or_insert(json!(null));
            fields.entry("decimal").or_insert(json!(mean.decimal(DIGITS)));
            fields
        });
        let deviation = found.moments.as_ref().map(|moments| &moments.deviation);
        output::print_json(&json!({
            "position": position,
            "of": subject,
            "with": keys.map(|(name, value)| (name.clone(), json!(value))).collect::<Map<_, _>>(),
            "outcomes": found.outcomes.iter().enumerate().map(outcome).collect::<Vec<_>>(),
            "mean": mean,
            "deviation": deviation.map(|deviation| significant(deviation, DIGITS, Rounding::Nearest)),
            "percentiles": report.percentiles.iter().filter(|_| is_ordered).map(percentile).collect::<Vec<_>>(),
            "complete": found.remainder().is_zero() && !found.is_strategy_partial,
            "depends_on_ties": found.depends_on_ties,
            "remainder": remainder(&found.remainder()),
            "below": remainder(below),
            "above": remainder(above),
            "unplaced": remainder(unplaced),
        }))
    })
}
