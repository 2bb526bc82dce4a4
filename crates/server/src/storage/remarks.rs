//! The table of the host's remarks on seats.

use gunbai_draw::{Digest, DrawId, Label};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, Player, bytes};
use crate::wire::RemarkKind;

pub struct RemarkRecord {
    pub commitment: Digest,
    pub kind: RemarkKind,
    /// Seconds since 1970.
    pub made_at: i64,
}

pub fn insert(
    sql: &Connection,
    draw: DrawKey,
    commitment: Digest,
    kind: RemarkKind,
) -> Result<RemarkRecord> {
    sql.prepare_cached(
        "INSERT INTO remarks (draw, commitment, kind) VALUES (?, ?, ?)
         RETURNING commitment, kind, made_at",
    )?
    .query_one(params![draw, commitment.to_bytes(), kind], read)
}

/// Oldest first.
pub fn all(sql: &Connection, draw: DrawKey) -> Result<Vec<RemarkRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT commitment, kind, made_at FROM remarks WHERE draw = ? ORDER BY number",
    )?;
    select.query_map([draw], read)?.collect()
}

/// Which of two kinds was last said of a seat.
pub fn latest(
    sql: &Connection,
    draw: DrawKey,
    commitment: Digest,
    [one, other]: [RemarkKind; 2],
) -> Result<Option<RemarkKind>> {
    sql.prepare_cached(
        "SELECT kind FROM remarks WHERE draw = ? AND commitment = ? AND kind IN (?, ?)
         ORDER BY number DESC LIMIT 1",
    )?
    .query_one(params![draw, commitment.to_bytes(), one, other], |row| row.get(0))
    .optional()
}

/// Whether the last word on this player's name, in any round, was to hide it.
pub fn was_hidden(sql: &Connection, series: DrawId, player: Player, name: &Label) -> Result<bool> {
    let mut select = sql.prepare_cached(
        "SELECT kind FROM draws
         CROSS JOIN seats INDEXED BY seated_players ON seats.draw = draws.number
         CROSS JOIN remarks USING (draw, commitment)
         WHERE series = ? AND player = ? AND NOT removed AND name = ? AND kind IN (?, ?)
         ORDER BY remarks.number DESC LIMIT 1",
    )?;
    let (hidden, shown) = (RemarkKind::Hidden, RemarkKind::Shown);
    let values = params![series.to_bytes(), player, name.as_str(), hidden, shown];
    Ok(select.query_one(values, |row| row.get(0)).optional()? == Some(hidden))
}

fn read(row: &Row) -> Result<RemarkRecord> {
    Ok(RemarkRecord { commitment: bytes(row, 0)?, kind: row.get(1)?, made_at: row.get(2)? })
}
