//! A table as an aligned grid, with what can be said of its pattern.

use std::io::Write;

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use gunbai_ask::{Cells, Figure, Table, Winner};

use super::{grid, summary};
use crate::output::{self, grouped, printable};
use crate::solving::SayArg;

/// Beside a plot, a larger grid would only scroll the summary away.
const MOST_CELLS_WITH_PLOT: usize = 1000;
/// If any fraction is longer, the grid has decimals.
const LONGEST_FRACTION: usize = 9;
const ROUNDED_DIGITS: usize = 6;
const TIE_MARK: &str = "*";

/// `guess` is the command that would look for the table's formula.
pub fn print(
    table: &Table,
    say: &SayArg,
    is_quiet: bool,
    is_plotted: bool,
    guess: Option<&str>,
) -> Result<()> {
    let (period, rounding) = (table.observed_period(), rounding(table));
    let repeat = table
        .proved_period
        .map(|period| period.length as usize)
        .or(period.map(|period| period.length));
    let has_summary = !is_quiet && matches!(table.cells, Cells::Grundy(_) | Cells::Winners(_));
    let names = if output::has_colour() { table.decision_names() } else { Vec::new() };
    output::print(|out| {
        if table.cell_count() == 0 {
            return writeln!(out, "The ranges are empty.");
        }
        if !is_quiet {
            writeln!(out, "{}\n", printable(&table.title()))?;
        }
        if !is_plotted || table.cell_count() <= MOST_CELLS_WITH_PLOT {
            let text = |cell| cell_text(table, say, cell, rounding.is_some());
            grid::write(out, table, repeat, &text, &|text| style(&names, text))?;
            if table.has_ties() {
                writeln!(
                    out,
                    "\n{TIE_MARK} A tie: another decision is as good. --format csv names it."
                )?;
            }
            if let Some(note) = rounding.filter(|_| !is_quiet) {
                writeln!(out, "\n{note}")?;
            }
            out.write_all(if has_summary { b"\n" } else { b"" })?;
        } else if !is_quiet && !has_summary {
            writeln!(
                out,
                "The plot shows {} positions; --format csv lists them.",
                grouped(table.cell_count())
            )?;
        }
        if has_summary {
            if matches!(table.cells, Cells::Winners(_)) && !say.is_given() {
                writeln!(out, "W: the player to move wins. L: loses. D: a draw.")?;
            }
            summary::write(out, table, period)?;
        }
        if let Some(guess) = guess.filter(|_| has_summary && !table.ranges().is_empty()) {
            writeln!(out, "To look for a formula: {}", printable(guess))?;
        }
        Ok(())
    })
}

/// The commonest decisions each have a colour.
fn style(names: &[&str], text: &str) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let mut colours = names.iter().zip([Green, Red, Yellow, Cyan, Magenta, Blue]);
    let colour = colours.find(|(name, _)| **name == text.trim_end_matches(TIE_MARK));
    colour.map_or(Style::new(), |(_, colour)| AnsiColor::Black.on(colour))
}

/// What to say if the grid cannot show the figures in full.
fn rounding(table: &Table) -> Option<&'static str> {
    let Cells::Figures(_, figures) = &table.cells else { return None };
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

fn cell_text(table: &Table, say: &SayArg, cell: usize, is_rounded: bool) -> String {
    match &table.cells {
        Cells::Figures(_, figures) if is_rounded => {
            figures[cell].decimal(ROUNDED_DIGITS).unwrap_or_default()
        }
        Cells::Figures(_, figures) => figures[cell].words().concat(),
        Cells::Decisions(choices) => choices[cell].as_ref().map_or("-".into(), |choice| {
            let mark = if choice.tied_with.is_empty() { "" } else { TIE_MARK };
            format!("{}{mark}", printable(&choice.name))
        }),
        Cells::Grundy(grundy) => grundy[cell].to_string(),
        Cells::Winners(winners) if say.is_given() => printable(say.word(winners[cell])).into(),
        Cells::Winners(winners) => match winners[cell] {
            Winner::First => "W".into(),
            Winner::Second => "L".into(),
            Winner::Draw => "D".into(),
        },
    }
}
