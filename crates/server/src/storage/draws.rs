//! The table of draws.
//!
//! Hands are below 2^63 and seconds at most 600, so casts to and from SQLite's i64 lose nothing.

use gunbai_draw::{DrawId, Hands, Terms};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, bytes, damaged, parsed};
use crate::secret::SecretHash;
use crate::wire::{PastDraw, Phase, Players};

/// What never changes about a draw.
pub struct DrawRecord {
    pub key: DrawKey,
    pub terms: Terms,
    pub code: String,
    pub host_token: SecretHash,
    pub round: Round,
}

/// A draw's place in its series, and whom it admits.
#[derive(Clone, Copy)]
pub struct Round {
    /// The id of the first round.
    pub series: DrawId,
    /// From 1.
    pub number: u32,
    pub players: Players,
    /// The shared place of the round before, which this round settles.
    pub tied_place: Option<u32>,
    pub by_invitation: bool,
}

pub struct RoundInSeries {
    pub id: DrawId,
    pub phase: Phase,
    pub tied_place: Option<u32>,
}

pub fn insert(
    sql: &Connection,
    terms: Terms,
    code: String,
    host_token: SecretHash,
    round: Round,
) -> Result<DrawRecord> {
    let mut insert = sql.prepare_cached(
        "INSERT INTO draws (id, code, host_token_hash, title, hands, mode, opening_seconds, prizes,
                            series, round, players, tied_place, by_invitation)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
        round.series.to_bytes(),
        round.number,
        round.players,
        round.tied_place,
        round.by_invitation,
    ])?;
    Ok(DrawRecord { key: DrawKey { number, id: terms.id() }, terms, code, host_token, round })
}

pub fn get(sql: &Connection, id: DrawId) -> Result<Option<DrawRecord>> {
    let read = |row: &Row| {
        let number = |column| row.get(column).map(i64::cast_unsigned);
        let terms = Terms::new(
            id,
            parsed(row, "title")?,
            Hands::new(number("hands")?).map_err(damaged)?,
            parsed(row, "mode")?,
            number("opening_seconds")?,
            serde_json::from_str(row.get_ref("prizes")?.as_str()?).map_err(damaged)?,
        );
        Ok(DrawRecord {
            key: DrawKey { number: row.get("number")?, id },
            terms: terms.map_err(damaged)?,
            code: row.get("code")?,
            host_token: SecretHash(row.get("host_token_hash")?),
            round: Round {
                series: bytes(row, "series")?,
                number: row.get("round")?,
                players: row.get("players")?,
                tied_place: row.get("tied_place")?,
                by_invitation: row.get("by_invitation")?,
            },
        })
    };
    let mut select = sql.prepare_cached("SELECT * FROM draws WHERE id = ?")?;
    select.query_one([id.to_bytes()], read).optional()
}

pub fn with_code(sql: &Connection, code: &str) -> Result<Option<DrawId>> {
    let mut select = sql.prepare_cached("SELECT id FROM draws WHERE code = ?")?;
    select.query_one([code], |row| bytes(row, 0)).optional()
}

pub fn locked(sql: &Connection) -> Result<Vec<DrawId>> {
    let mut select = sql.prepare("SELECT id FROM draws WHERE phase = 'locked'")?;
    select.query_map([], |row| bytes(row, 0))?.collect()
}

/// From the first to the latest.
pub fn rounds(sql: &Connection, series: DrawId) -> Result<Vec<RoundInSeries>> {
    let read = |row: &Row| {
        Ok(RoundInSeries { id: bytes(row, 0)?, phase: row.get(1)?, tied_place: row.get(2)? })
    };
    let mut select = sql.prepare_cached(
        "SELECT id, phase, tied_place FROM draws WHERE series = ? ORDER BY round",
    )?;
    select.query_map([series.to_bytes()], read)?.collect()
}

/// The newest `most` of those created before the draw `before`, newest first.
pub fn newest(sql: &Connection, before: Option<DrawId>, most: u32) -> Result<Vec<PastDraw>> {
    let read = |row: &Row| {
        Ok(PastDraw {
            id: bytes(row, "id")?,
            series: bytes(row, "series")?,
            round: row.get("round")?,
            title: parsed(row, "title")?,
            phase: row.get("phase")?,
            seat_count: row.get("seat_count")?,
            created_at: row.get("created_at")?,
        })
    };
    let mut select = sql.prepare_cached(
        "SELECT *,
                (SELECT count(*) FROM seats WHERE draw = draws.number AND NOT removed) AS seat_count
         FROM draws WHERE ?1 IS NULL OR number < (SELECT number FROM draws WHERE id = ?1)
         ORDER BY number DESC LIMIT ?2",
    )?;
    select.query_map(params![before.map(DrawId::to_bytes), most], read)?.collect()
}

/// `None` once the draw is deleted.
pub fn phase(sql: &Connection, draw: DrawKey) -> Result<Option<Phase>> {
    let mut select = sql.prepare_cached("SELECT phase FROM draws WHERE number = ? AND id = ?")?;
    select.query_one(params![draw, draw.id.to_bytes()], |row| row.get(0)).optional()
}

pub fn set_phase(sql: &Connection, draw: DrawKey, phase: Phase) -> Result<()> {
    let mut update = sql.prepare_cached("UPDATE draws SET phase = ? WHERE number = ?")?;
    update.execute(params![phase, draw]).map(drop)
}

/// This round and the later ones, with their rows in every other table.
pub fn delete_from(sql: &Connection, round: Round) -> Result<()> {
    let delete = "DELETE FROM draws WHERE series = ? AND round >= ?";
    sql.execute(delete, params![round.series.to_bytes(), round.number]).map(drop)
}
