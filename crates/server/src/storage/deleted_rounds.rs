//! The table of what is left of rounds that were deleted from a series. It holds no names.

use gunbai_draw::{Digest, DrawId};
use rusqlite::{Connection, Result, Row, params};

use super::columns::{DrawKey, bytes};
use crate::wire::DroppedRound;

/// Before the draw's own row goes. `roster` is `None` if it never had one.
pub fn insert(sql: &Connection, draw: DrawKey, roster: Option<Digest>) -> Result<()> {
    let insert = "INSERT INTO deleted_rounds (id, series, code, round, locked_at, roster)
                  SELECT id, series, code, round, coalesce(locked_at, created_at), ? FROM draws
                  WHERE number = ?";
    sql.execute(insert, params![roster.map(Digest::to_bytes), draw]).map(drop)
}

/// Those that had been locked, in the order of their deletion.
pub fn locked(sql: &Connection, series: DrawId) -> Result<Vec<DroppedRound>> {
    let read = |row: &Row| {
        let (round, locked_at, dropped_at) = (row.get(0)?, row.get(1)?, row.get(3)?);
        Ok(DroppedRound { round, locked_at, roster: bytes(row, 2)?, dropped_at, deleted: true })
    };
    let mut select = sql.prepare_cached(
        "SELECT round, locked_at, roster, deleted_at FROM deleted_rounds
         WHERE series = ? AND roster IS NOT NULL ORDER BY rowid",
    )?;
    select.query_map([series.to_bytes()], read)?.collect()
}
