//! A table's cells, aligned in rows and columns.

use std::io::{self, Write};
use std::ops::Range;

use clap::builder::styling::Style;
use gunbai_ask::{Argument, Cells, Table};
use unicode_width::UnicodeWidthStr;

use crate::output::{Out, printable};

pub const LINE_WIDTH: usize = 100;
/// Where dependent ranges would leave a grid emptier than one cell in so many, the cells are listed.
const SPARSEST: usize = 8;

/// Rows as long as `period` put the repeats of one range one under another.
pub fn write(
    out: &mut Out,
    table: &Table,
    period: Option<usize>,
    text: &dyn Fn(usize) -> String,
    style: &dyn Fn(&str) -> Style,
) -> io::Result<()> {
    let count = table.cell_count();
    let cell_width = (0..count).map(|cell| text(cell).width()).max().unwrap_or(1);
    let ranges = table.ranges();
    let is_named = matches!(table.cells, Cells::Decisions(_));
    let whole =
        ranges.iter().rev().take(2).fold(1, |cells: usize, range| cells.saturating_mul(range.size));
    match ranges[..] {
        [] => writeln!(out, "{}", text(0)),
        _ if whole / SPARSEST > count
            || matches!(ranges[..], [only] if only.is_param || is_named) =>
        {
            let width = (0..count).map(|cell| fixed(&ranges, cell).width()).max().unwrap_or(0);
            (0..count).try_for_each(|cell| {
                let (place, text) = (fixed(&ranges, cell), text(cell));
                let (gap, style) = (" ".repeat(width - place.width()), style(&text));
                writeln!(out, "{place}:{gap} {style}{text}{style:#}")
            })
        }
        [range] => {
            let fitting = LINE_WIDTH / (cell_width.max(3) + 1);
            let plain = [10, 5].into_iter().find(|&length| length <= fitting).unwrap_or(1);
            let length = period
                .map(|period| period * (12 / period).max(1))
                .filter(|&length| length <= fitting + 10);
            let length = length.unwrap_or(plain).min(range.size);
            let place = |cell| {
                let column = range.at(cell).abs_diff(range.first) as usize % length;
                (range.at(cell) - column as i64, column)
            };
            let headings = (0..length).map(|offset| format!("+{offset}")).collect();
            let corner = " "
                .repeat(range.text_at(count - 1).len().saturating_sub(range.name.width()))
                + &range.name;
            Grid { corner, headings, cell_width, rows: range, place: &place, text, style }
                .write(out, 0..count)
        }
        [ref outer @ .., rows, columns] => {
            let headings = (0..columns.size)
                .map(|at| printable(&columns.text_of(columns.first + at as i64)).into())
                .collect();
            let place = |cell| (rows.at(cell), columns.at(cell).abs_diff(columns.first) as usize);
            let corner = format!("{} \\ {}", rows.name, columns.name);
            let grid = Grid { corner, headings, cell_width, rows, place: &place, text, style };
            let mut start = 0;
            while start < count {
                let is_alike =
                    |&cell: &usize| outer.iter().all(|range| range.at(cell) == range.at(start));
                let end = start + (start..count).take_while(is_alike).count();
                if !outer.is_empty() {
                    writeln!(out, "{}{}", if start > 0 { "\n" } else { "" }, fixed(outer, start))?;
                }
                grid.write(out, std::mem::replace(&mut start, end)..end)?;
            }
            Ok(())
        }
    }
}

fn fixed(ranges: &[&Argument], cell: usize) -> String {
    let each =
        ranges.iter().map(|range| format!("{} = {}", range.name, printable(&range.text_at(cell))));
    each.collect::<Vec<_>>().join(", ")
}

struct Grid<'a> {
    corner: String,
    headings: Vec<String>,
    cell_width: usize,
    rows: &'a Argument,
    /// The value of a cell's row, and the index of its column.
    place: &'a dyn Fn(usize) -> (i64, usize),
    text: &'a dyn Fn(usize) -> String,
    style: &'a dyn Fn(&str) -> Style,
}

impl Grid<'_> {
    fn write(&self, out: &mut Out, cells: Range<usize>) -> io::Result<()> {
        let Self { corner, headings, cell_width, rows, place, text, style } = self;
        let label = |row| printable(&rows.text_of(row)).into_owned();
        let starts =
            cells.clone().filter(|&cell| cell == cells.start || place(cell).0 != place(cell - 1).0);
        let label_width =
            starts.map(|cell| label(place(cell).0).width()).fold(corner.width(), usize::max);
        let width = headings.iter().map(String::len).fold(*cell_width, usize::max) + 1;
        write!(out, "{}{corner} |", " ".repeat(label_width - corner.width()))?;
        headings.iter().try_for_each(|heading| write!(out, "{heading:>width$}"))?;
        write!(out, "\n{}+{}", "-".repeat(label_width + 1), "-".repeat(width * headings.len()))?;
        let (mut last_row, mut written) = (None, 0);
        for cell in cells {
            let ((row, column), text) = (place(cell), text(cell));
            if last_row.replace(row) != Some(row) {
                write!(out, "\n{:>label_width$} |", label(row))?;
                written = 0;
            }
            let (gap, style) = (" ".repeat((column - written) * width + 1), style(&text));
            write!(out, "{gap}{style}{}{text}{style:#}", " ".repeat(width - 1 - text.width()))?;
            written = column + 1;
        }
        writeln!(out)
    }
}
