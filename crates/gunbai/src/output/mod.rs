//! Writing to the terminal, pipes and spreadsheets, so that users' text stays text.

mod columns;
mod spreadsheet;
mod wording;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use serde::{Serialize, Serializer};

pub use self::columns::{Column, Table};
pub use self::spreadsheet::Csv;
pub use self::wording::{counted, grouped, printable, shortened};

pub type Out = BufWriter<StdoutLock<'static>>;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    #[value(skip)]
    Excel,
    Json,
}

/// The flags of a command whose result is rows.
#[derive(clap::Args)]
pub struct FormatArgs {
    /// How to print the result
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print CSV for Excel: with a byte-order mark, and with 007 and long numbers kept as text
    #[arg(long, conflicts_with = "json")]
    excel: bool,
}

impl FormatArgs {
    pub fn get(&self) -> Format {
        match self.format {
            _ if self.json => Format::Json,
            Format::Table | Format::Csv if self.excel => Format::Excel,
            format => format,
        }
    }
}

/// An integer that can pass 2^53, and so is a string in JSON.
#[derive(Clone, Copy)]
pub struct Decimal<T>(pub T);

impl<T: itoa::Integer> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

/// Written as it is made, since a list can have millions of items.
#[cfg(feature = "solve")]
pub struct Streamed<I>(pub I);

#[cfg(feature = "solve")]
impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Runs `write` on standard output. A closed pipe only ends the writing.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the result"),
    }
}

#[cfg(feature = "solve")]
pub fn has_colour() -> bool {
    anstream::stdout().current_choice() != anstream::ColorChoice::Never
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

#[derive(Clone, Copy)]
pub enum Level {
    Error,
    #[cfg(any(feature = "serve", feature = "solve"))]
    Warning,
    Note,
}

/// Writes `level: message` to standard error, in colour if that is a terminal that wants it.
pub fn report(level: Level, message: impl Display) {
    report_lines(level, [&*message.to_string()]);
}

pub fn report_lines<'a>(level: Level, lines: impl IntoIterator<Item = &'a str>) {
    let lines: Vec<_> = lines.into_iter().map(printable).collect();
    let (label, colour) = match level {
        Level::Error => ("error", AnsiColor::Red),
        #[cfg(any(feature = "serve", feature = "solve"))]
        Level::Warning => ("warning", AnsiColor::Yellow),
        Level::Note => ("note", AnsiColor::Cyan),
    };
    let style = colour.on_default().bold();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}
