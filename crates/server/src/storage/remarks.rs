//! The table of the host's remarks on people.

use gunbai_draw::DrawId;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::person::PersonNumber;
use crate::wire::RemarkKind;

#[derive(Clone, Copy)]
pub struct RemarkRecord {
    pub person: PersonNumber,
    /// The round of an absence or a return. A hidden name holds in every round.
    pub draw: Option<DrawId>,
    pub kind: RemarkKind,
    /// Seconds since 1970.
    pub made_at: i64,
}

pub fn insert(
    sql: &Connection,
    series: DrawId,
    person: PersonNumber,
    draw: Option<DrawId>,
    kind: RemarkKind,
) -> Result<RemarkRecord> {
    sql.prepare_cached(
        "INSERT INTO remarks (series, person, draw, kind) VALUES (?, ?, ?, ?)
         RETURNING person, draw, kind, made_at",
    )?
    .query_one(params![series.to_bytes(), person, draw.map(DrawId::to_bytes), kind], read)
}

/// Oldest first.
pub fn all(sql: &Connection, series: DrawId) -> Result<Vec<RemarkRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT person, draw, kind, made_at FROM remarks WHERE series = ? ORDER BY number",
    )?;
    select.query_map([series.to_bytes()], read)?.collect()
}

/// The last word on their attendance in `draw` or, without one, on their name.
pub fn latest(
    sql: &Connection,
    series: DrawId,
    person: PersonNumber,
    draw: Option<DrawId>,
) -> Result<Option<RemarkKind>> {
    sql.prepare_cached(
        "SELECT kind FROM remarks INDEXED BY remarks_of_people
         WHERE series = ? AND person = ? AND draw IS ? ORDER BY number DESC LIMIT 1",
    )?
    .query_one(params![series.to_bytes(), person, draw.map(DrawId::to_bytes)], |row| row.get(0))
    .optional()
}

fn read(row: &Row) -> Result<RemarkRecord> {
    let draw = row.get::<_, Option<[u8; 16]>>(1)?.map(DrawId::from);
    Ok(RemarkRecord { person: row.get(0)?, draw, kind: row.get(2)?, made_at: row.get(3)? })
}
