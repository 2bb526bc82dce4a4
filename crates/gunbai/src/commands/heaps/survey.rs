//! Printing what there is to say of a game's values.

use std::io::{self, Write};

use anyhow::Result;
use gunbai_ask::heaps::Survey;
use gunbai_ask::{Budget, Limit, ProvedPeriod};
use serde::Serialize;
use serde_json::json;

use crate::output::{self, Csv, Decimal, Format, Out, Streamed, counted, grouped};

const SHOWN_VALUES: usize = 24;
const SHOWN_LOSING: usize = 16;

pub fn print(survey: &Survey, is_quiet: bool) -> Result<()> {
    output::print(|out| match survey.period {
        _ if !is_quiet => describe(survey, out),
        Some(period) => writeln!(out, "period {} from {}", period.length, period.start),
        None => {
            let (largest, at) = survey.largest();
            writeln!(out, "no period up to {}; max {largest} at heap {at}", survey.last_new)
        }
    })
}

/// A period can go on for longer than any limit allows.
pub fn print_csv(survey: &Survey, format: Format, budget: &Budget) -> Result<Result<(), Limit>> {
    let mut within = Ok(());
    Csv::print(format, &["heap", "grundy"], |csv| {
        for heap in 0..=survey.last_shown {
            within = budget.check();
            if within.is_err() {
                break;
            }
            csv.number(heap)?;
            csv.number(survey.value(heap).expect("it has been solved"))?;
            csv.end_row()?;
        }
        Ok(())
    })?;
    Ok(within)
}

pub fn print_json(survey: &Survey) -> Result<()> {
    #[derive(Serialize)]
    struct Json<L> {
        #[serde(flatten)]
        summary: serde_json::Value,
        losing: L,
    }
    let period = survey.period.map(|period| json!({
        "length": Decimal(period.length), "from": Decimal(period.start), "proof_values": Decimal(period.evidence),
    }));
    let (value, heap) = survey.largest();
    let largest = json!({ "value": value, "heap": Decimal(heap) });
    let summary = json!({ "game": survey.rule().to_string(), "losing_up_to": Decimal(survey.last_new), "period": period, "largest": largest });
    output::print_json(&Json { summary, losing: Streamed(survey.losing().map(Decimal)) })
}

fn describe(survey: &Survey, out: &mut Out) -> io::Result<()> {
    writeln!(out, "Game           {}", survey.rule())?;
    let last = if survey.period.is_some() { u64::MAX } else { survey.last_new };
    writeln!(
        out,
        "Values         {}",
        listed((0..=last).map_while(|heap| survey.value(heap).map(u64::from)), SHOWN_VALUES)
    )?;
    match survey.period {
        Some(ProvedPeriod { start, length, evidence, .. }) => writeln!(
            out,
            "Period         {} from heap {}, proved by {}",
            grouped(length),
            grouped(start),
            counted(evidence, "value")
        )?,
        None => {
            writeln!(out, "Period         none proved up to heap {}", grouped(survey.last_new))?
        }
    }
    let (largest, first_at) = survey.largest();
    writeln!(out, "Largest value  {}, first at heap {}", grouped(largest), grouped(first_at))?;

    let start = survey.period.map_or(u64::MAX, |period| period.start);
    let (early, repeated) = (
        survey.losing().filter(|&heap| heap < start),
        survey.losing().filter(|&heap| heap >= start),
    );
    let mut lines = Vec::new();
    if let Some(last) = early.clone().next_back() {
        let count = early.clone().count();
        let more = if count > SHOWN_LOSING {
            format!(" ({} in all; the last is {last})", grouped(count))
        } else {
            String::new()
        };
        lines.push(listed(early, SHOWN_LOSING) + &more);
    }
    match survey.period.filter(|_| repeated.clone().next().is_some()) {
        Some(period) if period.length == 1 => lines.push(format!("every heap from {start} on")),
        Some(period) => lines.push(format!(
            "{}, and again every {} heaps",
            listed(repeated, SHOWN_LOSING),
            period.length
        )),
        None if survey.period.is_some() => lines[0] += ", and no other",
        None => {}
    }
    writeln!(out, "Losing heaps   {}", lines.join("\n               "))
}

fn listed(numbers: impl Iterator<Item = u64>, most: usize) -> String {
    let mut words: Vec<String> = numbers.take(most + 1).map(|number| number.to_string()).collect();
    words.get_mut(most).into_iter().for_each(|last| *last = "…".into());
    words.join(" ")
}
