//! What there is to say of a game's values.

use std::io::{self, Write};

use anyhow::Result;
use gunbai_game::{Budget, Limit};
use gunbai_impartial::{Heaps, ProvedPeriod};
use serde::Serialize;
use serde_json::json;

use crate::output::{self, Csv, Decimal, Out, Streamed, counted, grouped};
use crate::plot::{Axis, Chart, Scale};

const SHOWN_VALUES: usize = 24;
const SHOWN_LOSING: usize = 16;
/// A plot of a period shows nothing new past this many heaps.
const PLOTTED_REPEATS: u64 = 10_000_000;

pub struct Survey<'a> {
    heaps: &'a Heaps,
    period: Option<ProvedPeriod>,
    /// The last heap that a list or a plot shows.
    last_shown: u64,
    /// The last heap that is not a repeat.
    last_new: u64,
    /// The largest value, and the first heap that has it.
    largest: (u32, u64),
}

impl<'a> Survey<'a> {
    /// The table may know more than `up_to`, but that must not change what is said.
    pub fn new(heaps: &'a Heaps, up_to: u64, is_range_asked: bool) -> Self {
        let period = heaps.period().filter(|period| period.evidence - 1 <= up_to);
        let last_new = period.map_or(up_to, |period| period.start + period.length - 1);
        let last_shown =
            period.filter(|_| !is_range_asked).map_or(up_to, |period| period.evidence - 1);
        let mut survey = Self { heaps, period, last_shown, last_new, largest: (0, 0) };
        let values = (0..=last_new).map(|heap| (survey.value(heap), heap));
        survey.largest =
            values.fold((0, 0), |largest, next| if next.0 > largest.0 { next } else { largest });
        survey
    }

    pub fn print(&self, is_quiet: bool) -> Result<()> {
        let (largest, at) = self.largest;
        output::print(|out| match self.period {
            _ if !is_quiet => self.describe(out),
            Some(period) => writeln!(out, "period {} from {}", period.length, period.start),
            None => writeln!(out, "no period up to {}; max {largest} at heap {at}", self.last_new),
        })
    }

    /// A period can go on for longer than any limit allows.
    pub fn print_csv(&self, budget: &Budget) -> Result<Result<(), Limit>> {
        let mut within = Ok(());
        Csv::print(&["heap", "grundy"], |csv| {
            for heap in 0..=self.last_shown {
                within = budget.check();
                if within.is_err() {
                    break;
                }
                csv.number(heap)?;
                csv.number(self.value(heap))?;
                csv.end_row()?;
            }
            Ok(())
        })?;
        Ok(within)
    }

    pub fn print_json(&self) -> Result<()> {
        #[derive(Serialize)]
        struct Json<L> {
            #[serde(flatten)]
            summary: serde_json::Value,
            losing: L,
        }
        let period = self.period.map(|period| json!({
            "length": Decimal(period.length), "from": Decimal(period.start), "proof_values": Decimal(period.evidence),
        }));
        let largest = json!({ "value": self.largest.0, "heap": Decimal(self.largest.1) });
        let summary = json!({ "game": self.heaps.rule().to_string(), "losing_up_to": Decimal(self.last_new), "period": period, "largest": largest });
        output::print_json(&Json { summary, losing: Streamed(self.losing().map(Decimal)) })
    }

    /// The chart, as SVG.
    pub fn draw(&self) -> String {
        let last = self
            .last_shown
            .min(self.period.map_or(u64::MAX, |period| period.evidence.max(PLOTTED_REPEATS)));
        let mut title = format!("Grundy values of {}", self.heaps.rule());
        title.extend(self.period.map(|period| {
            format!(": period {} from {}", grouped(period.length), grouped(period.start))
        }));
        let level = |heap: usize| self.heaps.value(heap as u64);
        Chart { title, scale: Scale::Grundy { largest: self.largest.0 }, level: &level }
            .scatter(&Axis::whole("Heap", 0, last + 1))
    }

    fn value(&self, heap: u64) -> u32 {
        self.heaps.value(heap).expect("it has been solved")
    }

    fn losing(&self) -> impl DoubleEndedIterator<Item = u64> + Clone {
        (0..=self.last_new).filter(|&heap| self.value(heap) == 0)
    }

    fn describe(&self, out: &mut Out) -> io::Result<()> {
        writeln!(out, "Game           {}", self.heaps.rule())?;
        let last = if self.period.is_some() { u64::MAX } else { self.last_new };
        writeln!(
            out,
            "Values         {}",
            listed((0..=last).map(|heap| self.value(heap).into()), SHOWN_VALUES)
        )?;
        match self.period {
            Some(ProvedPeriod { start, length, evidence, .. }) => writeln!(
                out,
                "Period         {} from heap {}, proved by {}",
                grouped(length),
                grouped(start),
                counted(evidence, "value")
            )?,
            None => {
                writeln!(out, "Period         none proved up to heap {}", grouped(self.last_new))?
            }
        }
        writeln!(
            out,
            "Largest value  {}, first at heap {}",
            grouped(self.largest.0),
            grouped(self.largest.1)
        )?;

        let start = self.period.map_or(u64::MAX, |period| period.start);
        let (early, repeated) = (
            self.losing().filter(|&heap| heap < start),
            self.losing().filter(|&heap| heap >= start),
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
        match self.period.filter(|_| repeated.clone().next().is_some()) {
            Some(period) if period.length == 1 => lines.push(format!("every heap from {start} on")),
            Some(period) => lines.push(format!(
                "{}, and again every {} heaps",
                listed(repeated, SHOWN_LOSING),
                period.length
            )),
            None if self.period.is_some() => lines[0] += ", and no other",
            None => {}
        }
        writeln!(out, "Losing heaps   {}", lines.join("\n               "))
    }
}

fn listed(numbers: impl Iterator<Item = u64>, most: usize) -> String {
    let mut words: Vec<String> = numbers.take(most + 1).map(|number| number.to_string()).collect();
    words.get_mut(most).into_iter().for_each(|last| *last = "…".into());
    words.join(" ")
}
