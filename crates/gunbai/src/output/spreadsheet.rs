//! CSV that a spreadsheet will not run.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use super::print;
use super::wording::printable;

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
