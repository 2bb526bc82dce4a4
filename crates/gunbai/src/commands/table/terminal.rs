//! A table as an aligned grid, with what can be said of its pattern.

use std::io::{self, Write};

use anyhow::Result;
use gunbai_impartial::{ObservedPeriod, ProvedPeriod, Winner};
use unicode_width::UnicodeWidthStr;

use super::values::{Argument, Cells, Values};
use crate::chance::Figure;
use crate::output::{self, Out, counted, grouped};

/// Beside a plot, a larger grid would only scroll the summary away.
const MOST_CELLS_WITH_PLOT: usize = 1000;
const SHOWN_LOSING: usize = 40;
/// If any fraction is longer, the grid has decimals.
const LONGEST_FRACTION: usize = 9;
const ROUNDED_DIGITS: usize = 6;
const LINE_WIDTH: usize = 100;

pub fn print(values: &Values, is_quiet: bool, is_plotted: bool) -> Result<()> {
    let (period, rounding) = (values.period(), rounding(values));
    let repeat =
        values.proved.map(|period| period.length as usize).or(period.map(|period| period.length));
    let has_summary = !is_quiet && !matches!(values.table, Cells::Figures(..));
    output::print(|out| {
        if values.cells() == 0 {
            return writeln!(out, "The ranges are empty.");
        }
        if !is_quiet {
            writeln!(out, "{}\n", values.title())?;
        }
        if !is_plotted || values.cells() <= MOST_CELLS_WITH_PLOT {
            write_grids(out, values, repeat, &|cell| cell_text(values, cell, rounding.is_some()))?;
            if let Some(note) = rounding.filter(|_| !is_quiet) {
                writeln!(out, "\n{note}")?;
            }
            out.write_all(if has_summary { b"\n" } else { b"" })?;
        } else if !is_quiet && !has_summary {
            writeln!(
                out,
                "The plot shows {} positions; --format csv lists them.",
                grouped(values.cells())
            )?;
        }
        if has_summary { write_summary(out, values, period) } else { Ok(()) }
    })
}

/// What to say if the grid cannot show the figures in full.
fn rounding(values: &Values) -> Option<&'static str> {
    let Cells::Figures(_, figures) = &values.table else { return None };
    figures.iter().find_map(|figure| match figure {
        Figure::Exact(_) if figure.words()[0].len() > LONGEST_FRACTION => {
            Some("These are rounded; --format csv gives the fractions.")
        }
        Figure::Between(..) => {
            Some("These are the middles of the bounds; --format csv gives the bounds.")
        }
        _ => None,
    })
}

fn cell_text(values: &Values, cell: usize, is_rounded: bool) -> String {
    match &values.table {
        Cells::Figures(_, figures) if is_rounded => {
            figures[cell].decimal(ROUNDED_DIGITS).unwrap_or_default()
        }
        Cells::Figures(_, figures) => figures[cell].words().concat(),
        Cells::Grundy(grundy) => grundy[cell].to_string(),
        Cells::Winners(winners) => match winners[cell] {
            Winner::First => "W".into(),
            Winner::Second => "L".into(),
            Winner::Draw => "D".into(),
        },
    }
}

fn write_grids(
    out: &mut Out,
    values: &Values,
    period: Option<usize>,
    text: &dyn Fn(usize) -> String,
) -> io::Result<()> {
    let cell_width = (0..values.cells()).map(|cell| text(cell).len()).max().unwrap_or(1);
    let grid = |out: &mut Out,
                corner: &str,
                rows: &Argument,
                cells: std::ops::Range<usize>,
                headings: Vec<String>| {
        let label_width = corner
            .width()
            .max(rows.text_at(cells.start).len())
            .max(rows.text_at(cells.end - 1).len());
        let width = headings.iter().map(String::len).fold(cell_width, usize::max) + 1;
        write!(out, "{}{corner} |", " ".repeat(label_width - corner.width()))?;
        headings.iter().try_for_each(|heading| write!(out, "{heading:>width$}"))?;
        writeln!(out, "\n{}+{}", "-".repeat(label_width + 1), "-".repeat(width * headings.len()))?;
        for start in cells.clone().step_by(headings.len()) {
            write!(out, "{:>label_width$} |", rows.at(start))?;
            (start..cells.end.min(start + headings.len()))
                .try_for_each(|cell| write!(out, "{:>width$}", text(cell)))?;
            writeln!(out)?;
        }
        Ok(())
    };
    match values.ranges()[..] {
        [] => writeln!(out, "{}", text(0)),
        [range] => {
            // Rows as long as the period put its repeats one under another.
            let fitting = LINE_WIDTH / (cell_width.max(3) + 1);
            let plain = [10, 5].into_iter().find(|&length| length <= fitting).unwrap_or(1);
            let length = period
                .map(|period| period * (12 / period).max(1))
                .filter(|&length| length <= fitting + 10);
            let headings =
                (0..length.unwrap_or(plain).min(range.size)).map(|offset| format!("+{offset}"));
            grid(out, &range.name, range, 0..values.cells(), headings.collect())
        }
        [ref outer @ .., rows, columns] => {
            (0..values.cells()).step_by(rows.size * columns.size).try_for_each(|start| {
                let fixed: Vec<String> = outer
                    .iter()
                    .map(|range| format!("{} = {}", range.name, range.at(start)))
                    .collect();
                if !fixed.is_empty() {
                    writeln!(out, "{}{}", if start > 0 { "\n" } else { "" }, fixed.join(", "))?;
                }
                let headings = (0..columns.size).map(|cell| columns.text_at(cell)).collect();
                grid(
                    out,
                    &format!("{} \\ {}", rows.name, columns.name),
                    rows,
                    start..start + rows.size * columns.size,
                    headings,
                )
            })
        }
    }
}

fn write_summary(out: &mut Out, values: &Values, period: Option<ObservedPeriod>) -> io::Result<()> {
    if let Cells::Winners(_) = values.table {
        writeln!(out, "W: the player to move wins. L: loses. D: a draw.")?;
    }
    write_losing(out, values)?;
    let [range] = values.ranges()[..] else { return Ok(()) };
    if let Some(ProvedPeriod { start, length, evidence, .. }) = values.proved {
        return writeln!(
            out,
            "Period {length} from {} = {start}: proved by {}.",
            range.name,
            counted(evidence, "value")
        );
    }
    let Some(ObservedPeriod { start, length, step, .. }) = period else {
        return writeln!(out, "No period shows in this range.");
    };
    let step = if step == 0 { String::new() } else { format!(", adding {step} each time,") };
    writeln!(
        out,
        "Period {length}{step} from {} = {}: observed in this range, not proved.",
        range.name,
        range.at(start)
    )
}

fn write_losing(out: &mut Out, values: &Values) -> io::Result<()> {
    let (ranges, count) = (values.ranges(), values.losing().count());
    let tuple = |texts: Vec<String>| {
        if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(", ")) }
    };
    write!(
        out,
        "Losing for the player to move: {} of {}",
        grouped(count),
        counted(values.cells() as u64, "position")
    )?;
    if count == 0 || ranges.is_empty() {
        return writeln!(out, ".");
    }
    let mut line =
        format!("  {} =", tuple(ranges.iter().map(|range| range.name.clone()).collect()));
    writeln!(out, ".")?;
    for (index, cell) in values.losing().take(SHOWN_LOSING).enumerate() {
        let item = tuple(ranges.iter().map(|range| range.text_at(cell)).collect());
        if line.len() + item.len() + 2 > LINE_WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, "   ".into()))?;
        }
        line += &format!(" {item}{}", if index + 1 < count { "," } else { "" });
    }
    writeln!(out, "{line}{}", if count > SHOWN_LOSING { " … (--json lists all)" } else { "" })
}
