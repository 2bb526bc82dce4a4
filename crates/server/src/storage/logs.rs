//! Each round's log of events, in a table of its own.
//!
//! SQLite zeroes a page that it frees, but may leave old copies of rows in a page that stays in use.
//! So only dropping a whole table erases names for certain.
//!
//! Row 0 has the round's entry in the list of past draws. Each later row has the lines of one
//! commit. A long text is written in *pieces*, each in a transaction of its own, so that other
//! series get their turns between. Only the last says how many came before it, so the pieces that a
//! crash leaves are never read.

use gunbai_draw::DrawId;
use gunbai_evening::wire::PastDraw;
use rusqlite::{Connection, Result, params};

use super::json::{from_json, to_json};

/// The most to write, read or erase in one turn. It takes a few milliseconds.
pub const PIECE_BYTES: usize = 512 << 10;

/// Only the last piece has a count of the `earlier` ones.
pub fn append(sql: &Connection, log: DrawId, piece: &[u8], earlier: Option<u32>) -> Result<()> {
    create(sql, log)?;
    let insert = format!("INSERT INTO log_{log} (text, earlier_pieces) VALUES (?, ?)");
    sql.prepare_cached(&insert)?.execute(params![piece, earlier]).map(drop)
}

pub fn put_listing(sql: &Connection, listing: &PastDraw) -> Result<()> {
    let replace = format!("REPLACE INTO log_{} (number, text) VALUES (0, ?)", listing.id);
    sql.prepare_cached(&replace)?.execute([to_json(listing).as_bytes()]).map(drop)
}

pub fn listing(sql: &Connection, log: DrawId) -> Result<PastDraw> {
    sql.query_one(&format!("SELECT text FROM log_{log} WHERE number = 0"), [], |row| {
        from_json(row, 0)
    })
}

/// The length of its text.
pub fn bytes(sql: &Connection, log: DrawId) -> Result<usize> {
    let select = format!("SELECT total(length(text)) FROM log_{log} WHERE number > 0");
    sql.query_one(&select, [], |row| row.get(0).map(|bytes: f64| bytes as usize))
}

/// A log as far as it has been read.
#[derive(Default)]
pub struct Reading {
    pub text: Vec<u8>,
    pub is_complete: bool,
    last_row: i64,
    pieces: Vec<Vec<u8>>,
}

pub fn read_on(sql: &Connection, log: DrawId, mut reading: Reading) -> Result<Reading> {
    let mut select = sql.prepare(&format!(
        "SELECT number, text, earlier_pieces FROM log_{log} WHERE number > ? ORDER BY number"
    ))?;
    let (mut rows, mut bytes) = (select.query([reading.last_row])?, 0);
    while let Some(row) = rows.next()? {
        let (piece, earlier): (Vec<u8>, Option<u32>);
        (reading.last_row, piece, earlier) = row.try_into()?;
        bytes += piece.len();
        reading.pieces.push(piece);
        if let Some(earlier) = earlier {
            let left_by_a_crash = reading.pieces.len().saturating_sub(earlier as usize + 1);
            reading.text.extend(std::mem::take(&mut reading.pieces)[left_by_a_crash..].concat());
        }
        if bytes >= PIECE_BYTES {
            return Ok(reading);
        }
    }
    Ok(Reading { is_complete: true, ..reading })
}

/// Erases a piece's worth of the log. True once it is gone.
pub fn erase_on(sql: &Connection, log: DrawId) -> Result<bool> {
    create(sql, log)?;
    let mut sizes =
        sql.prepare(&format!("SELECT number, length(text) FROM log_{log} ORDER BY number"))?;
    let (mut rows, mut bytes) = (sizes.query([])?, 0);
    while let Some(row) = rows.next()? {
        bytes += row.get::<_, u32>(1)? as usize;
        if bytes >= PIECE_BYTES {
            let last: i64 = row.get(0)?;
            drop(rows);
            return sql
                .execute(&format!("DELETE FROM log_{log} WHERE number <= ?"), [last])
                .map(|_| false);
        }
    }
    sql.execute(&format!("DROP TABLE log_{log}"), []).map(|_| true)
}

/// Those of no round: a crash cut short their creation, or their erasing.
pub fn orphans(sql: &Connection) -> Result<Vec<DrawId>> {
    let mut select = sql.prepare(
        "SELECT unhex(substr(name, 5)) AS log FROM sqlite_schema WHERE name GLOB 'log_*'
         AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = log AND NOT is_deleted)",
    )?;
    select.query_map([], |row| row.get::<_, [u8; 16]>(0).map(DrawId::from))?.collect()
}

fn create(sql: &Connection, log: DrawId) -> Result<()> {
    let create = format!(
        "CREATE TABLE IF NOT EXISTS log_{log}
         (number INTEGER PRIMARY KEY, text BLOB NOT NULL, earlier_pieces INTEGER) STRICT"
    );
    sql.prepare_cached(&create)?.execute([]).map(drop)
}
