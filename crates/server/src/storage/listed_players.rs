//! The table of players whom a later round bars or admits.

use gunbai_draw::{Digest, Label};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::columns::{DrawKey, Player, parsed};

/// Lists whoever held a seat of the draw `earlier`, if they gave a pass.
pub fn add(sql: &Connection, draw: DrawKey, earlier: DrawKey, seat: Digest) -> Result<()> {
    sql.prepare_cached(
        "INSERT OR IGNORE INTO listed_players
         SELECT ?, player, name FROM seats
         WHERE draw = ? AND commitment = ? AND player IS NOT NULL",
    )?
    .execute(params![draw, earlier, seat.to_bytes()])
    .map(drop)
}

pub fn copy(sql: &Connection, from: DrawKey, to: DrawKey) -> Result<()> {
    let insert =
        "INSERT INTO listed_players SELECT ?, player, name FROM listed_players WHERE draw = ?";
    sql.execute(insert, [to, from]).map(drop)
}

/// The name under which a listed player played.
pub fn name(sql: &Connection, draw: DrawKey, player: Player) -> Result<Option<Label>> {
    sql.prepare_cached("SELECT name FROM listed_players WHERE draw = ? AND player = ?")?
        .query_one(params![draw, player], |row| parsed(row, 0))
        .optional()
}
