//! Aligned columns for the terminal, written a row at a time.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Out;
use super::wording::printable;

/// One long name must not push every other row off the screen.
const WIDEST_TEXT: usize = 32;
const GAP: usize = 2;

pub struct Column {
    heading: &'static str,
    width: usize,
    is_number: bool,
}

impl Column {
    /// Left-aligned, and wide enough for `texts`.
    pub fn text<'a>(heading: &'static str, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let widest = texts.into_iter().map(|text| width(&printable(text))).max().unwrap_or(0);
        Self { heading, width: widest.min(WIDEST_TEXT).max(heading.len()), is_number: false }
    }

    /// Right-aligned, and wide enough for `numbers`.
    pub fn number<T: itoa::Integer + Ord + Copy>(
        heading: &'static str,
        numbers: impl Iterator<Item = T> + Clone,
    ) -> Self {
        let ends = numbers.clone().min().into_iter().chain(numbers.max());
        let widths = ends.map(|number| itoa::Buffer::new().format(number).len());
        Self { heading, width: widths.fold(heading.len(), usize::max), is_number: true }
    }
}

pub struct Table<'a> {
    out: &'a mut Out,
    columns: Vec<Column>,
    next: usize,
    /// Padding is written only before a later cell, so that no line ends in spaces.
    owed: usize,
}

impl<'a> Table<'a> {
    /// Writes the headings. After that, cells fill the rows from left to right.
    pub fn start(out: &'a mut Out, columns: Vec<Column>) -> io::Result<Self> {
        let mut table = Self { out, columns, next: 0, owed: 0 };
        for column in 0..table.columns.len() {
            table.text(table.columns[column].heading)?;
        }
        Ok(table)
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        self.cell(itoa::Buffer::new().format(number))
    }

    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.cell(&printable(text))
    }

    fn cell(&mut self, text: &str) -> io::Result<()> {
        let column = &self.columns[self.next];
        let spare = column.width.saturating_sub(width(text));
        let (before, after) = if column.is_number { (spare, 0) } else { (0, spare) };
        self.owed += before;
        if !text.is_empty() {
            (0..std::mem::take(&mut self.owed)).try_for_each(|_| self.out.write_all(b" "))?;
            self.out.write_all(text.as_bytes())?;
        }
        self.owed += after + GAP;
        self.next = (self.next + 1) % self.columns.len();
        if self.next == 0 {
            self.owed = 0;
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}
