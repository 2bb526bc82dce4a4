//! CSV that a spreadsheet will not run.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use super::wording::printable;
use super::{Format, print};

/// Excel shows a longer number as 2E+12, and keeps only 15 digits of it.
const LONGEST_NUMBER: usize = 11;
const DATE_WORDS: [&str; 14] = [
    "am", "pm", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

pub struct Csv<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    on_terminal: bool,
    /// Whether cells are written as in the pages' `result/spreadsheet.ts`.
    is_for_excel: bool,
}

impl Csv<'_> {
    /// To standard output.
    pub fn print(
        format: Format,
        header: &[&str],
        rows: impl FnOnce(&mut Csv) -> io::Result<()>,
    ) -> Result<()> {
        print(|out| {
            Self::write(out, format, header, |csv| {
                csv.on_terminal = io::stdout().is_terminal();
                rows(csv)
            })
        })
    }

    pub fn write(
        mut to: impl Write,
        format: Format,
        header: &[&str],
        rows: impl FnOnce(&mut Csv) -> io::Result<()>,
    ) -> io::Result<()> {
        let (is_for_excel, mut style) =
            (matches!(format, Format::Excel), csv::WriterBuilder::new());
        if is_for_excel {
            // Without the mark, Japanese Excel reads UTF-8 as Shift_JIS.
            to.write_all("\u{feff}".as_bytes())?;
            style.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Never);
        }
        let mut csv = Csv { writer: style.from_writer(&mut to), on_terminal: false, is_for_excel };
        csv.writer.write_record(header).map_err(io_error)?;
        rows(&mut csv)?;
        csv.writer.flush()
    }

    /// A number or a fraction that this program wrote, which may start with a minus.
    pub fn numeral(&mut self, numeral: &str) -> io::Result<()> {
        let would_change =
            self.is_for_excel && (numeral.len() > LONGEST_NUMBER || numeral.contains('/'));
        if would_change { self.kept_as_text(numeral) } else { self.field(numeral) }
    }

    /// A value of the rule language, which may be a fraction or anything else.
    #[cfg(feature = "solve")]
    pub fn value(&mut self, text: &str) -> io::Result<()> {
        if gunbai_ask::parse_number(text).is_some() { self.numeral(text) } else { self.text(text) }
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        self.numeral(itoa::Buffer::new().format(number))
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        let text = if self.on_terminal { printable(text) } else { text.into() };
        if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r']) {
            self.field(&format!("'{text}"))
        } else if self.is_for_excel && looks_like_a_value(&text) {
            self.kept_as_text(&text)
        } else {
            self.field(&text)
        }
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }

    fn kept_as_text(&mut self, text: &str) -> io::Result<()> {
        self.field(&format!("=\"{text}\""))
    }

    fn field(&mut self, text: &str) -> io::Result<()> {
        // The library would not quote a semicolon, which is Excel's separator in much of Europe.
        let written = match self.is_for_excel && text.contains(['"', ',', ';', '\n', '\r']) {
            true => self.writer.write_field(format!("\"{}\"", text.replace('"', "\"\""))),
            false => self.writer.write_field(text),
        };
        written.map_err(io_error)
    }
}

/// Such as 007, 1-2, 1E5, 3月1日, Jan 1 or TRUE.
fn looks_like_a_value(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_digit = |c: char| matches!(c, '0'..='9' | '０'..='９');
    let is_part =
        |c: char| is_digit(c) || c.is_whitespace() || ".,:/%()$¥￥e+-年月日時分秒".contains(c);
    let without_words =
        || DATE_WORDS.iter().fold(text.clone(), |text, word| text.replace(word, " "));
    matches!(&*text, "true" | "false")
        || (text.contains(is_digit) && without_words().chars().all(is_part))
}

/// The library's own conversion hides the error's kind, and with it a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
