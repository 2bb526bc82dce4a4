//! All the SQL about draws and seats. It knows the tables, and none of the rules.

use std::error::Error;

use gunbai_draw::{Digest, DrawId, Hands, Label, Opening, Seat, Terms};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::secret::SecretHash;
use crate::wire::Phase;

/// A draw's row number.
#[derive(Clone, Copy)]
pub struct DrawKey(i64);

/// What never changes about a draw.
pub struct DrawRecord {
    pub key: DrawKey,
    pub terms: Terms,
    pub code: String,
    pub host_token: SecretHash,
}

pub struct SeatRecord {
    pub seat: Seat,
    pub removed: bool,
}

const PHASES: [(Phase, &str); 4] = [
    (Phase::Open, "open"),
    (Phase::Locked, "locked"),
    (Phase::Done, "done"),
    (Phase::Void, "void"),
];

impl ToSql for Phase {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok(PHASES.iter().find(|(phase, _)| phase == self).expect("all are listed").1.into())
    }
}

impl FromSql for Phase {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        let known = PHASES.iter().find(|(_, name)| *name == text);
        known.map(|&(phase, _)| phase).ok_or(FromSqlError::InvalidType)
    }
}

/// A stored value that breaks the protocol's rules.
pub fn damaged(error: impl Error + Send + Sync + 'static) -> rusqlite::Error {
    FromSqlError::other(error).into()
}

// Hands are below 2^63 and seconds at most 600, so the casts to and from SQLite's i64 lose nothing.

pub fn insert_draw(
    sql: &Connection,
    terms: Terms,
    code: String,
    host_token: SecretHash,
) -> Result<DrawRecord> {
    let mut insert = sql.prepare_cached(
        "INSERT INTO draws (id, code, host_token_hash, title, hands, mode, opening_seconds, prizes)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let number = insert.insert(params![
        terms.id().to_bytes(),
        code,
        host_token.0,
        terms.title().as_str(),
        terms.hands().count().cast_signed(),
        terms.mode().to_string(),
        terms.opening_seconds().cast_signed(),
        serde_json::to_string(terms.prizes()).map_err(damaged)?,
    ])?;
    Ok(DrawRecord { key: DrawKey(number), terms, code, host_token })
}

pub fn draw(sql: &Connection, id: DrawId) -> Result<Option<DrawRecord>> {
    let read = |row: &Row| {
        let text = |column| row.get::<_, String>(column);
        let number = |column| row.get(column).map(i64::cast_unsigned);
        let terms = Terms::new(
            id,
            text("title")?.parse().map_err(damaged)?,
            Hands::new(number("hands")?).map_err(damaged)?,
            text("mode")?.parse().map_err(damaged)?,
            number("opening_seconds")?,
            serde_json::from_str(&text("prizes")?).map_err(damaged)?,
        );
        Ok(DrawRecord {
            key: DrawKey(row.get("number")?),
            terms: terms.map_err(damaged)?,
            code: text("code")?,
            host_token: SecretHash(row.get("host_token_hash")?),
        })
    };
    let mut select = sql.prepare_cached("SELECT * FROM draws WHERE id = ?")?;
    select.query_one([id.to_bytes()], read).optional()
}

pub fn draw_with_code(sql: &Connection, code: &str) -> Result<Option<DrawId>> {
    let mut select = sql.prepare_cached("SELECT id FROM draws WHERE code = ?")?;
    select.query_one([code], read_id).optional()
}

pub fn locked_draws(sql: &Connection) -> Result<Vec<DrawId>> {
    sql.prepare("SELECT id FROM draws WHERE phase = 'locked'")?.query_map([], read_id)?.collect()
}

fn read_id(row: &Row) -> Result<DrawId> {
    row.get::<_, [u8; 16]>(0).map(DrawId::from)
}

pub fn phase(sql: &Connection, draw: DrawKey) -> Result<Phase> {
    let mut select = sql.prepare_cached("SELECT phase FROM draws WHERE number = ?")?;
    select.query_one([draw.0], |row| row.get(0))
}

pub fn set_phase(sql: &Connection, draw: DrawKey, phase: Phase) -> Result<()> {
    let mut update = sql.prepare_cached("UPDATE draws SET phase = ? WHERE number = ?")?;
    update.execute(params![phase, draw.0]).map(drop)
}

/// In joining order.
pub fn seats(sql: &Connection, draw: DrawKey) -> Result<Vec<SeatRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT name, commitment, hand, salt, removed FROM seats WHERE draw = ? ORDER BY arrival",
    )?;
    select.query_map([draw.0], read_seat)?.collect()
}

pub fn seat(sql: &Connection, draw: DrawKey, commitment: Digest) -> Result<Option<SeatRecord>> {
    let mut select = sql.prepare_cached(
        "SELECT name, commitment, hand, salt, removed FROM seats WHERE draw = ? AND commitment = ?",
    )?;
    select.query_one(params![draw.0, commitment.to_bytes()], read_seat).optional()
}

fn read_seat(row: &Row) -> Result<SeatRecord> {
    let hand: Option<i64> = row.get(2)?;
    let salt: Option<[u8; 32]> = row.get(3)?;
    let opening =
        |(hand, salt): (i64, [u8; 32])| Opening { hand: hand.cast_unsigned(), salt: salt.into() };
    let seat = Seat {
        name: row.get_ref(0)?.as_str()?.parse().map_err(damaged)?,
        commitment: row.get::<_, [u8; 32]>(1)?.into(),
        opening: hand.zip(salt).map(opening),
    };
    Ok(SeatRecord { seat, removed: row.get(4)? })
}

/// How many seats ever joined, removed ones included.
pub fn arrivals(sql: &Connection, draw: DrawKey) -> Result<u32> {
    let mut select = sql.prepare_cached("SELECT max(arrival) FROM seats WHERE draw = ?")?;
    let last: Option<u32> = select.query_one([draw.0], |row| row.get(0))?;
    Ok(last.map_or(0, |last| last + 1))
}

pub fn insert_seat(
    sql: &Connection,
    draw: DrawKey,
    arrival: u32,
    name: &Label,
    commitment: Digest,
) -> Result<()> {
    sql.prepare_cached("INSERT INTO seats (draw, arrival, name, commitment) VALUES (?, ?, ?, ?)")?
        .execute(params![draw.0, arrival, name.as_str(), commitment.to_bytes()])
        .map(drop)
}

pub fn remove_seat(sql: &Connection, draw: DrawKey, commitment: Digest) -> Result<()> {
    sql.prepare_cached("UPDATE seats SET removed = TRUE WHERE draw = ? AND commitment = ?")?
        .execute(params![draw.0, commitment.to_bytes()])
        .map(drop)
}

pub fn set_opening(
    sql: &Connection,
    draw: DrawKey,
    commitment: Digest,
    Opening { hand, salt }: Opening,
) -> Result<()> {
    sql.prepare_cached("UPDATE seats SET hand = ?, salt = ? WHERE draw = ? AND commitment = ?")?
        .execute(params![hand.cast_signed(), salt.to_bytes(), draw.0, commitment.to_bytes()])
        .map(drop)
}

pub fn any_unopened(sql: &Connection, draw: DrawKey) -> Result<bool> {
    sql.prepare_cached(
        "SELECT 1 FROM seats INDEXED BY unopened_seats
         WHERE draw = ? AND salt IS NULL AND NOT removed",
    )?
    .exists([draw.0])
}

pub fn any_opened(sql: &Connection, draw: DrawKey) -> Result<bool> {
    sql.prepare_cached("SELECT 1 FROM seats WHERE draw = ? AND salt IS NOT NULL")?.exists([draw.0])
}
