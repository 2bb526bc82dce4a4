//! The table of seats.

use gunbai_draw::{Digest, Opening};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, bytes, parsed};
use crate::person::PersonNumber;
use crate::seat::{Removal, Seat};
use crate::wire::Span;

pub struct SeatRecord {
    pub seat: Seat,
    pub removal: Option<Removal>,
}

/// In joining order.
pub fn all(sql: &Connection, draw: DrawKey) -> Result<Vec<SeatRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT name, commitment, hand, salt, removed, person, tickets, barred, in_burst, joined_at
         FROM seats WHERE draw = ? ORDER BY arrival",
    )?;
    select.query_map([draw], read)?.collect()
}

pub fn get(sql: &Connection, draw: DrawKey, commitment: Digest) -> Result<Option<SeatRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT name, commitment, hand, salt, removed, person, tickets, barred, in_burst, joined_at
         FROM seats WHERE draw = ? AND commitment = ?",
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
        tickets: row.get(6)?,
        person: row.get(5)?,
        joined_at: row.get(9)?,
    };
    let removal = match (row.get(7)?, row.get(8)?) {
        (true, _) => Removal::AsWinner,
        (_, true) => Removal::InBurst,
        _ => Removal::ByHost,
    };
    Ok(SeatRecord { seat, removal: row.get::<_, bool>(4)?.then_some(removal) })
}

/// How many seats ever joined, removed ones included.
pub fn arrivals(sql: &Connection, draw: DrawKey) -> Result<u32> {
    let mut select = sql.prepare_cached("SELECT max(arrival) FROM seats WHERE draw = ?")?;
    let last: Option<u32> = select.query_one([draw], |row| row.get(0))?;
    Ok(last.map_or(0, |last| last + 1))
}

pub fn insert(sql: &Connection, draw: DrawKey, arrival: u32, seat: &Seat) -> Result<()> {
    sql.prepare_cached(
        "INSERT INTO seats (draw, arrival, name, commitment, hand, salt, tickets, person, joined_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![
        draw,
        arrival,
        seat.name.as_str(),
        seat.commitment.to_bytes(),
        seat.opening.map(|opening| opening.hand.cast_signed()),
        seat.opening.map(|opening| opening.salt.to_bytes()),
        seat.tickets,
        seat.person,
        seat.joined_at,
    ])
    .map(drop)
}

pub fn remove(sql: &Connection, draw: DrawKey, commitment: Digest, removal: Removal) -> Result<()> {
    sql.prepare_cached(
        "UPDATE seats SET removed = TRUE, barred = ? WHERE draw = ? AND commitment = ?",
    )?
    .execute(params![removal == Removal::AsWinner, draw, commitment.to_bytes()])
    .map(drop)
}

pub fn remove_burst(sql: &Connection, draw: DrawKey, Span { from, to }: Span) -> Result<()> {
    sql.execute(
        "UPDATE seats SET removed = TRUE, in_burst = TRUE
         WHERE draw = ? AND joined_at BETWEEN ? AND ? AND NOT removed",
        params![draw, from, to],
    )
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

pub fn is_seated(sql: &Connection, draw: DrawKey, person: PersonNumber) -> Result<bool> {
    sql.prepare_cached(
        "SELECT 1 FROM seats INDEXED BY seated_people
         WHERE draw = ? AND person = ? AND NOT removed",
    )?
    .exists(params![draw, person])
}

pub fn any(sql: &Connection, draw: DrawKey) -> Result<bool> {
    sql.prepare_cached("SELECT 1 FROM seats WHERE draw = ? AND NOT removed")?.exists([draw])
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
