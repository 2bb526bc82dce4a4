//! The table of invitations, which serve every round of a series.

use gunbai_draw::{DrawId, Label};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, Player, parsed};
use crate::wire::Invitation;

pub fn count(sql: &Connection, series: DrawId) -> Result<u32> {
    let mut select = sql.prepare_cached("SELECT count(*) FROM invitations WHERE series = ?")?;
    select.query_one([series.to_bytes()], |row| row.get(0))
}

pub fn insert(
    sql: &Connection,
    series: DrawId,
    number: u32,
    name: &Label,
    code: &str,
    player: Player,
) -> Result<()> {
    sql.prepare_cached("INSERT INTO invitations VALUES (?, ?, ?, ?, ?)")?
        .execute(params![series.to_bytes(), number, name.as_str(), code, player])
        .map(drop)
}

/// In the order in which they were made, with whether each has a seat in `draw`.
pub fn all(sql: &Connection, series: DrawId, draw: DrawKey) -> Result<Vec<Invitation>> {
    let read =
        |row: &Row| Ok(Invitation { name: parsed(row, 0)?, code: row.get(1)?, used: row.get(2)? });
    let mut select = sql.prepare_cached(
        "SELECT name, code, EXISTS (
             SELECT 1 FROM seats INDEXED BY seated_players
             WHERE draw = ?2 AND player = invitations.player AND NOT removed
         )
         FROM invitations WHERE series = ?1 ORDER BY number",
    )?;
    select.query_map(params![series.to_bytes(), draw], read)?.collect()
}

pub fn with_code(sql: &Connection, series: DrawId, code: &str) -> Result<Option<(Player, Label)>> {
    sql.prepare_cached("SELECT player, name FROM invitations WHERE series = ? AND code = ?")?
        .query_one(params![series.to_bytes(), code], |row| Ok((row.get(0)?, parsed(row, 1)?)))
        .optional()
}

pub fn set_code(sql: &Connection, series: DrawId, player: Player, code: &str) -> Result<()> {
    sql.prepare_cached("UPDATE invitations SET code = ? WHERE series = ? AND player = ?")?
        .execute(params![code, series.to_bytes(), player])
        .map(drop)
}
