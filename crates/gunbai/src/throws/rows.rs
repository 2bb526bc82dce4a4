//! The rows of a CSV file that hold something.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::input::line_at;

/// What a Japanese keyboard types for a comma.
const WIDE_COMMAS: [char; 2] = ['，', '、'];

#[derive(Clone, Default)]
pub struct Row {
    record: StringRecord,
    /// Where reading began, which may be at empty lines before the row.
    pub offset: usize,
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
    pub fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(text.as_bytes()), row: Row::default() }
    }

    pub fn next(&mut self) -> csv::Result<Option<&Row>> {
        loop {
            self.row.offset = self.reader.position().byte() as usize;
            let record = &mut self.row.record;
            if !self.reader.read_record(record)? {
                return Ok(None);
            }
            if record.len() == 1 && record[0].contains(WIDE_COMMAS) {
                *record = record[0].split(WIDE_COMMAS).collect();
            }
            if !self.row.is_blank() {
                return Ok(Some(&self.row));
            }
        }
    }
}
