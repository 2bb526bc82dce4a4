//! Writing to the terminal, pipes and spreadsheets, so that users' text stays text.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};

pub type Out = BufWriter<StdoutLock<'static>>;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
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
}

impl FormatArgs {
    pub fn get(&self) -> Format {
        if self.json { Format::Json } else { self.format }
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

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Writes `level: message` to standard error.
pub fn report(level: &str, message: impl Display) {
    report_lines(level, [&*message.to_string()]);
}

pub fn report_lines<'a>(level: &str, lines: impl IntoIterator<Item = &'a str>) {
    let lines: Vec<_> = lines.into_iter().map(printable).collect();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{level}: {}", lines.join("\n"));
}

/// `text` with escapes for whatever could move a terminal's cursor or reorder its line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let escape = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

pub struct Csv<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    on_terminal: bool,
}

impl Csv<'_> {
    /// To standard output.
    pub fn print(header: &[&str], rows: impl FnOnce(&mut Csv) -> io::Result<()>) -> Result<()> {
        print(|out| {
            Self::write(out, header, |csv| {
                csv.on_terminal = io::stdout().is_terminal();
                rows(csv)
            })
        })
    }

    pub fn write(
        mut to: impl Write,
        header: &[&str],
        rows: impl FnOnce(&mut Csv) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut csv = Csv { writer: csv::Writer::from_writer(&mut to), on_terminal: false };
        csv.writer.write_record(header).map_err(io_error)?;
        rows(&mut csv)?;
        csv.writer.flush()
    }

    /// A number that this program wrote, which may start with a minus.
    #[cfg(feature = "solve")]
    pub fn numeral(&mut self, numeral: &str) -> io::Result<()> {
        self.writer.write_field(numeral).map_err(io_error)
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        self.writer.write_field(itoa::Buffer::new().format(number)).map_err(io_error)
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        let mut text = if self.on_terminal { printable(text) } else { text.into() };
        if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r']) {
            text.to_mut().insert(0, '\'');
        }
        self.writer.write_field(&*text).map_err(io_error)
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }
}

/// The library's own conversion hides the error's kind, and with it a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl itoa::Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let digits = text.trim_start_matches('-').len();
    for (commas, from_end) in (3..digits).step_by(3).enumerate() {
        text.insert(text.len() - from_end - commas, ',');
    }
    text
}

/// `1 seat`, `2,000 seats`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
