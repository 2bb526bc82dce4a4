//! The table of seats.

use gunbai_draw::{Digest, Opening, Seat};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, Player, bytes, parsed};

pub struct SeatRecord {
    pub seat: Seat,
    pub removed: bool,
    pub player: Option<Player>,
}

/// In joining order.
pub fn all(sql: &Connection, draw: DrawKey) -> Result<Vec<SeatRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT name, commitment, hand, salt, removed, player FROM seats
         WHERE draw = ? ORDER BY arrival",
    )?;
    select.query_map([draw], read)?.collect()
}

pub fn get(sql: &Connection, draw: DrawKey, commitment: Digest) -> Result<Option<SeatRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT name, commitment, hand, salt, removed, player FROM seats
         WHERE draw = ? AND commitment = ?",
    )?;
    select.query_one(params![draw, commitment.to_bytes()], read).optional()
}

fn read(row: &Row) -> Result<SeatRecord> {
    let hand: Option<i64> = row.get(2)?;
    let salt: Option<[u8; 32]> = row.get(3)?;
    let opening =
        |(hand, salt): (i64, [u8; 32])| Opening { hand: hand.cast_unsigned(), salt: salt.into() };
    let seat = Seat {
        name: parsed(row, 0)?,
        commitment: bytes(row, 1)?,
        opening: hand.zip(salt).map(opening),
    };
    Ok(SeatRecord { seat, removed: row.get(4)?, player: row.get(5)? })
}

/// How many seats ever joined, removed ones included.
pub fn arrivals(sql: &Connection, draw: DrawKey) -> Result<u32> {
    let mut select = sql.prepare_cached("SELECT max(arrival) FROM seats WHERE draw = ?")?;
    let last: Option<u32> = select.query_one([draw], |row| row.get(0))?;
    Ok(last.map_or(0, |last| last + 1))
}

pub fn insert(
    sql: &Connection,
    draw: DrawKey,
    arrival: u32,
    Seat { name, commitment, .. }: &Seat,
    player: Option<Player>,
) -> Result<()> {
    sql.prepare_cached(
        "INSERT INTO seats (draw, arrival, name, commitment, player) VALUES (?, ?, ?, ?, ?)",
    )?
    .execute(params![draw, arrival, name.as_str(), commitment.to_bytes(), player])
    .map(drop)
}

pub fn remove(sql: &Connection, draw: DrawKey, commitment: Digest) -> Result<()> {
    sql.prepare_cached("UPDATE seats SET removed = TRUE WHERE draw = ? AND commitment = ?")?
        .execute(params![draw, commitment.to_bytes()])
        .map(drop)
}

pub fn set_opening(
    sql: &Connection,
    draw: DrawKey,
    commitment: Digest,
    Opening { hand, salt }: Opening,
) -> Result<()> {
    // A hand is below 2^63, so the cast loses nothing.
    sql.prepare_cached("UPDATE seats SET hand = ?, salt = ? WHERE draw = ? AND commitment = ?")?
        .execute(params![hand.cast_signed(), salt.to_bytes(), draw, commitment.to_bytes()])
        .map(drop)
}

pub fn is_seated(sql: &Connection, draw: DrawKey, player: Player) -> Result<bool> {
    sql.prepare_cached(
        "SELECT 1 FROM seats INDEXED BY seated_players
         WHERE draw = ? AND player = ? AND NOT removed",
    )?
    .exists(params![draw, player])
}

pub fn any_unopened(sql: &Connection, draw: DrawKey) -> Result<bool> {
    sql.prepare_cached(
        "SELECT 1 FROM seats INDEXED BY unopened_seats
         WHERE draw = ? AND salt IS NULL AND NOT removed",
    )?
    .exists([draw])
}

pub fn any_opened(sql: &Connection, draw: DrawKey) -> Result<bool> {
    sql.prepare_cached("SELECT 1 FROM seats WHERE draw = ? AND salt IS NOT NULL")?.exists([draw])
}
