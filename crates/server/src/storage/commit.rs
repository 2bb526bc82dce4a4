//! The one way in which events reach the database.

use std::collections::BTreeMap;

use gunbai_draw::{Digest, DrawId};
use gunbai_evening::Line;
use rusqlite::{Connection, Result};

use super::index::Summary;
use super::logs::{self, PIECE_BYTES};

/// What one turn changed in a series.
pub struct Commit {
    texts: BTreeMap<DrawId, Vec<u8>>,
    pub(super) before: Summary,
    pub(super) after: Summary,
    /// The idempotency key that created the series, if that is what happened.
    request: Option<Digest>,
}

impl Commit {
    pub fn new(lines: Vec<Line>, before: Summary, after: Summary, request: Option<Digest>) -> Self {
        let mut texts = BTreeMap::<_, Vec<u8>>::new();
        for Line { log, text } in lines.into_iter().filter(|line| after.has(line.log)) {
            let whole = texts.entry(log).or_default();
            whole.extend_from_slice(text.as_bytes());
            whole.push(b'\n');
        }
        Self { texts, before, after, request }
    }

    pub fn bytes(&self) -> usize {
        self.texts.values().map(Vec::len).sum()
    }

    /// Writes the last piece of each text, and the index.
    pub(super) fn finish(&self, sql: &Connection) -> Result<()> {
        for (&log, text) in &self.texts {
            let earlier = (text.len() - 1) / PIECE_BYTES;
            logs::append(sql, log, &text[earlier * PIECE_BYTES..], Some(earlier as u32))?;
        }
        self.after.write(sql, &self.before, self.request)
    }

    /// All the others.
    pub(super) fn early_pieces(&self) -> impl Iterator<Item = (DrawId, &[u8])> {
        self.texts.iter().flat_map(|(&log, text)| {
            text[..text.len() - 1].chunks_exact(PIECE_BYTES).map(move |piece| (log, piece))
        })
    }
}
