//! What can be said of a table's pattern.

use std::fmt::{self, Display};
use std::io::{self, Write};

use gunbai_ask::{Argument, ObservedPeriod, ProvedPeriod, Repetition, Table};

use super::grid::LINE_WIDTH;
use crate::output::{Out, counted, grouped, printable};

const SHOWN_LOSING: usize = 40;
const SHOWN_PERIODS: usize = 20;
const OBSERVED: &str = "observed in this range, not proved.";

pub(super) fn write(
    out: &mut Out,
    table: &Table,
    period: Option<ObservedPeriod>,
) -> io::Result<()> {
    let ranges = table.ranges();
    let names: Vec<&str> = ranges.iter().map(|range| &*range.name).collect();
    let losing = table.losing().map(|cell| ranges.iter().map(|range| Value(range, cell)).collect());
    write_losing(out, &names, losing, table.cell_count(), "--json lists all")?;
    match (&ranges[..], table.proved_period, table.repetitions()) {
        ([range], Some(ProvedPeriod { start, length, evidence, .. }), _) => {
            let (name, evidence) = (&range.name, counted(evidence, "value"));
            writeln!(out, "Period {length} from {name} = {start}: proved by {evidence}.")
        }
        ([range], ..) if let Some(period) = period => {
            writeln!(out, "Period {}: {OBSERVED}", described(period, range, ""))
        }
        ([_], ..) | (.., Some([None, None])) => writeln!(out, "No period shows in this range."),
        ([rows, columns], _, Some([down, across])) => {
            write_repetition(out, down, rows, columns)?;
            write_repetition(out, across, columns, rows)
        }
        _ => Ok(()),
    }
}

/// Of a range in a cell. Only the few that are shown need their text.
struct Value<'a>(&'a Argument, usize);

impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0.text_at(self.1)))
    }
}

fn write_repetition(
    out: &mut Out,
    repetition: Option<Repetition>,
    along: &Argument,
    across: &Argument,
) -> io::Result<()> {
    match repetition {
        None => Ok(()),
        Some(Repetition::Common(period)) => {
            writeln!(
                out,
                "Period {}: {OBSERVED}",
                described(period, along, &format!(" in {}", along.name))
            )
        }
        Some(Repetition::ByLine(lines)) => {
            let length = |line: &Option<ObservedPeriod>| {
                line.map_or("?".into(), |period| period.length.to_string())
            };
            let lengths: Vec<String> = lines.iter().take(SHOWN_PERIODS).map(length).collect();
            let (lengths, more) =
                (lengths.join(", "), if lines.len() > SHOWN_PERIODS { ", …" } else { "" });
            writeln!(
                out,
                "Periods in {}, from {} = {} on: {lengths}{more}; {OBSERVED}",
                along.name, across.name, across.first
            )
        }
    }
}

fn described(
    ObservedPeriod { start, length, step, .. }: ObservedPeriod,
    range: &Argument,
    place: &str,
) -> String {
    let step = if step == 0 { String::new() } else { format!(", adding {step} each time,") };
    format!("{length}{place}{step} from {} = {}", range.name, range.first + start as i64)
}

/// `rest` says where to find those that are left out.
pub fn write_losing<T: Display>(
    out: &mut impl Write,
    names: &[&str],
    losing: impl Iterator<Item = Vec<T>> + Clone,
    total: usize,
    rest: &str,
) -> io::Result<()> {
    let tuple = |texts: Vec<String>| {
        if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(", ")) }
    };
    let count = losing.clone().count();
    writeln!(
        out,
        "Losing for the player to move: {} of {}.",
        grouped(count),
        counted(total as u64, "position")
    )?;
    if count == 0 || names.is_empty() {
        return Ok(());
    }
    let mut line = format!("  {} =", tuple(names.iter().map(|&name| name.into()).collect()));
    for (index, values) in losing.take(SHOWN_LOSING).enumerate() {
        let item = tuple(values.iter().map(T::to_string).collect());
        if line.len() + item.len() + 2 > LINE_WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, "   ".into()))?;
        }
        line += &format!(" {item}{}", if index + 1 < count { "," } else { "" });
    }
    if count > SHOWN_LOSING {
        writeln!(out, "{line} … ({rest})")
    } else {
        writeln!(out, "{line}")
    }
}
