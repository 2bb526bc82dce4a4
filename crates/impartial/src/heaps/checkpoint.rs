//! A table as bytes: a line `gunbai-heaps/1`, a line with the rule, one byte for the width of a
//! value, eight for their count, the values, and the CRC-32 of all that. Numbers are little-endian.

use std::io::{self, BufRead, Read, Write};

use bytemuck::cast_slice;
use gunbai_game::{Budget, HeapRule, Limit};

use super::Heaps;
use super::cells::{Cells, with_cell};

const FORMAT: &str = "gunbai-heaps/";
const VERSION: &str = "1";
/// No rule that a command line can hold is longer.
const LONGEST_LINE: u64 = 1 << 22;
const CHUNK_VALUES: usize = 1 << 16;

/// Why a checkpoint cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// It does not start as one does.
    #[error("it is not a checkpoint of a heap game")]
    Foreign,
    /// It has this format version.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(String),
    /// It is cut short, or its checksum is wrong.
    #[error("it is damaged")]
    Damaged,
    /// It is of this game.
    #[error("it is of another game, {0}")]
    OtherGame(String),
    /// It does not fit.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// It cannot be read.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(error) }
    }
}

impl Heaps {
    /// Writes every value that is known, for [`Heaps::resume`].
    pub fn save(&self, mut to: impl Write) -> io::Result<()> {
        let mut checksum = crc32fast::Hasher::new();
        let mut write = |bytes: &[u8]| {
            checksum.update(bytes);
            to.write_all(bytes)
        };
        let width = self.cells.width();
        write(format!("{FORMAT}{VERSION}\n{}\n", self.rule).as_bytes())?;
        write(&[&[width as u8][..], &self.known().to_le_bytes()].concat())?;
        with_cell!(self.cells, C => self.cells.all::<C>().chunks(CHUNK_VALUES).try_for_each(|values| {
            write(cast_slice(&Vec::from_iter(values.iter().map(|value| value.to_le()))))
        }))?;
        to.write_all(&checksum.finalize().to_le_bytes())
    }

    /// A table of `rule` that goes on from what [`Heaps::save`] wrote.
    pub fn resume(
        rule: HeapRule,
        mut from: impl BufRead,
        budget: Budget,
    ) -> Result<Self, CheckpointError> {
        let mut checksum = crc32fast::Hasher::new();
        let mut line = || {
            let mut line = Vec::new();
            from.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            checksum.update(&line);
            Ok::<_, io::Error>(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
        };
        match line()?.strip_prefix(FORMAT) {
            None => return Err(CheckpointError::Foreign),
            Some(VERSION) => {}
            Some(other) => {
                return Err(other
                    .parse::<u32>()
                    .map_or(CheckpointError::Damaged, |_| CheckpointError::Version(other.into())));
            }
        }
        let game = line()?;
        let mut read = |len: usize| {
            let mut bytes = vec![0; len];
            from.read_exact(&mut bytes)?;
            checksum.update(&bytes);
            Ok::<_, io::Error>(bytes)
        };
        let number = |bytes: &[u8]| {
            bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let (width, count) = (usize::from(read(1)?[0]), number(&read(8)?));
        if ![1, 2, 4].contains(&width) {
            return Err(CheckpointError::Damaged);
        }
        // The count is not trusted with an allocation.
        let (mut cells, mut is_possible) = (Cells::new(), true);
        while (cells.len() as u64) < count {
            let bytes =
                read((count - cells.len() as u64).min(CHUNK_VALUES as u64) as usize * width)?;
            for value in bytes.chunks(width).map(|bytes| number(bytes) as usize) {
                // A value is at most one above the largest xor of two earlier ones.
                is_possible &= value <= (cells.largest() + 1).next_power_of_two();
                cells.push(if is_possible { value } else { 0 }, &budget)?;
            }
        }
        let mut rest = Vec::new();
        from.take(5).read_to_end(&mut rest)?;
        if rest != checksum.finalize().to_le_bytes() || !is_possible {
            return Err(CheckpointError::Damaged);
        }
        if game.parse().as_ref() != Ok(&rule) {
            return Err(CheckpointError::OtherGame(game));
        }
        Ok(Self::with_cells(rule, cells, budget))
    }
}
