//! The rows of a CSV file that hold something.

use anyhow::{Result, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};

use crate::input::line_at;

/// A row takes memory for each cell, so its size is bounded. No spreadsheet has more columns.
const MAX_COLUMNS: usize = 16_384;
const MAX_LINE_BYTES: usize = 1 << 20;
/// What a Japanese keyboard types for a comma.
const WIDE_COMMAS: [char; 2] = ['，', '、'];

#[derive(Clone, Default)]
pub struct Row {
    record: StringRecord,
    /// Where reading began, which may be at empty lines before the row.
    pub offset: usize,
    end: usize,
}

impl Row {
    /// Trimmed; empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(str::trim)
    }

    /// The columns whose cells are not empty.
    pub fn filled(&self) -> Vec<usize> {
        (0..self.record.len()).filter(|&column| !self.cell(column).is_empty()).collect()
    }

    /// Takes time in proportion to the text before it.
    pub fn line(&self, text: &str) -> usize {
        line_at(text, text.len() - text[self.offset..].trim_start_matches(['\r', '\n']).len())
    }

    /// Whether no letter or digit follows it.
    pub fn is_last(&self, text: &str) -> bool {
        !text[self.end..].contains(char::is_alphanumeric)
    }

    /// Empty, or only a ruled line, a code fence or Excel's `sep=,`.
    fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell == "sep=" || cell.bytes().all(|byte| b"-=_`".contains(&byte)))
    }
}

pub struct Rows<'a> {
    reader: Reader<&'a [u8]>,
    row: Row,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Result<Self> {
        let is_broken = |stretch: &[u8]| stretch.iter().any(|byte| b"\r\n".contains(byte));
        ensure!(
            text.as_bytes().chunks_exact(MAX_LINE_BYTES).all(is_broken),
            "a line is over 1 MiB long"
        );
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Ok(Self { reader: builder.from_reader(text.as_bytes()), row: Row::default() })
    }

    pub fn next(&mut self) -> Result<Option<&Row>> {
        loop {
            self.row.offset = self.reader.position().byte() as usize;
            let record = &mut self.row.record;
            if !self.reader.read_record(record)? {
                return Ok(None);
            }
            if record.len() == 1 && record[0].contains(WIDE_COMMAS) {
                *record = record[0].split(WIDE_COMMAS).collect();
            }
            ensure!(record.len() <= MAX_COLUMNS, "a row has over {MAX_COLUMNS} columns");
            self.row.end = self.reader.position().byte() as usize;
            if !self.row.is_blank() {
                return Ok(Some(&self.row));
            }
        }
    }
}
