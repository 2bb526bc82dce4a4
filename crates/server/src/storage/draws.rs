//! The table of draws, but for their progress.

use gunbai_draw::awards::Absence;
use gunbai_draw::{DrawId, Hands, Mode, format2};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, absence, absence_word, bytes, damaged, json, parsed, unsigned};
use crate::secret::SecretHash;
use crate::terms::Terms;
use crate::wire::{Only, PastDraw, Phase, Players, Reveal, Seating};

/// What a draw is made with. Only its title and prizes can change, and only before anyone joins.
pub struct DrawRecord {
    pub key: DrawKey,
    pub terms: Terms,
    pub code: String,
    pub host_token: SecretHash,
    pub round: RoundRules,
    /// Unix time.
    pub created_at: i64,
}

/// A draw's place in its series, and whom it admits.
pub struct RoundRules {
    /// The id of the first round.
    pub series: DrawId,
    /// From 1.
    pub number: u32,
    pub players: Players,
    pub tie: Option<TieRecord>,
    pub only: Option<Only>,
    pub by_invitation: bool,
    pub seating: Seating,
    pub absence: Absence,
    pub reveal: Reveal,
    pub is_rehearsal: bool,
}

/// The shared place that a tie-break replays.
#[derive(Clone, Copy)]
pub struct TieRecord {
    pub parent: DrawId,
    pub place: usize,
}

pub fn insert(
    sql: &Connection,
    terms: &Terms,
    code: String,
    host_token: SecretHash,
    round: &RoundRules,
) -> Result<DrawRecord> {
    let mut insert = sql.prepare_cached(
        "INSERT INTO draws (id, code, host_token_hash, title, hands, mode, opening_seconds, source,
                            closes_at, prizes, series, round, players, tied_place, by_invitation,
                            seating, parent, only, absence, reveal, rehearsal)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *",
    )?;
    let source = terms.format2().map(|terms| serde_json::to_string(terms.source()));
    let values = params![
        terms.id().to_bytes(),
        code,
        host_token.0,
        terms.title().as_str(),
        terms.hands().count().cast_signed(),
        terms.format1().map_or(Mode::Spin, |terms| terms.mode()).to_string(),
        terms.opening_window().as_secs().cast_signed(),
        source.transpose().map_err(damaged)?,
        terms.closes_at().map(u64::cast_signed),
        serde_json::to_string(terms.prizes()).map_err(damaged)?,
        round.series.to_bytes(),
        round.number,
        round.players,
        round.tie.map(|tie| tie.place as u32),
        round.by_invitation,
        round.seating,
        round.tie.map(|tie| tie.parent.to_bytes()),
        round.only.as_ref().map(serde_json::to_string).transpose().map_err(damaged)?,
        absence_word(round.absence),
        round.reveal,
        round.is_rehearsal,
    ];
    insert.query_one(values, read)
}

/// For a deleted round too.
pub fn series_of(sql: &Connection, id: DrawId) -> Result<Option<DrawId>> {
    let mut select = sql.prepare_cached(
        "SELECT series FROM draws WHERE id = ?1
         UNION ALL SELECT series FROM deleted_rounds WHERE id = ?1",
    )?;
    select.query_one([id.to_bytes()], |row| bytes(row, 0)).optional()
}

pub fn terms(sql: &Connection, draw: DrawKey) -> Result<Terms> {
    sql.prepare_cached("SELECT * FROM draws WHERE number = ?")?.query_one([draw], read_terms)
}

/// Stores the title and the prizes of `terms`.
pub fn correct(sql: &Connection, draw: DrawKey, terms: &Terms) -> Result<DrawRecord> {
    let prizes = serde_json::to_string(terms.prizes()).map_err(damaged)?;
    let update = "UPDATE draws SET title = ?, prizes = ? WHERE number = ? RETURNING *";
    sql.query_one(update, params![terms.title().as_str(), prizes, draw], read)
}

fn read(row: &Row) -> Result<DrawRecord> {
    let (parent, place): (Option<[u8; 16]>, Option<u32>) =
        (row.get("parent")?, row.get("tied_place")?);
    Ok(DrawRecord {
        key: DrawKey { number: row.get("number")?, id: bytes(row, "id")? },
        terms: read_terms(row)?,
        code: row.get("code")?,
        host_token: SecretHash(row.get("host_token_hash")?),
        round: RoundRules {
            series: bytes(row, "series")?,
            number: row.get("round")?,
            players: row.get("players")?,
            tie: parent
                .zip(place)
                .map(|(parent, place)| TieRecord { parent: parent.into(), place: place as usize }),
            only: json(row, "only")?,
            absence: absence(row, "absence")?,
            reveal: row.get("reveal")?,
            is_rehearsal: row.get("rehearsal")?,
            by_invitation: row.get("by_invitation")?,
            seating: row.get("seating")?,
        },
        created_at: row.get("created_at")?,
    })
}

fn read_terms(row: &Row) -> Result<Terms> {
    let number = |column| row.get(column).map(i64::cast_unsigned);
    let (id, title) = (bytes(row, "id")?, parsed(row, "title")?);
    let hands = Hands::new(number("hands")?).map_err(damaged)?;
    let prizes = json(row, "prizes")?;
    let terms = match json(row, "source")? {
        None => {
            let (mode, seconds) = (parsed(row, "mode")?, number("opening_seconds")?);
            gunbai_draw::Terms::new(id, title, hands, mode, seconds, prizes).map(Terms::Format1)
        }
        Some(source) => {
            let closes_at = unsigned(row, "closes_at")?;
            format2::Terms::new(id, title, hands, closes_at, source, prizes).map(Terms::Format2)
        }
    };
    terms.map_err(damaged)
}

/// A deleted round's code gives its series.
pub fn with_code(sql: &Connection, code: &str) -> Result<Option<DrawId>> {
    let mut select = sql.prepare_cached(
        "SELECT id FROM draws WHERE code = ?1
         UNION ALL SELECT series FROM deleted_rounds WHERE code = ?1",
    )?;
    select.query_one([code], |row| bytes(row, 0)).optional()
}

/// The draws that are locked, or are open and timed.
pub fn under_way(sql: &Connection) -> Result<Vec<(Terms, Phase)>> {
    let mut select = sql.prepare(
        "SELECT * FROM draws WHERE phase = 'locked' OR phase = 'open' AND closes_at IS NOT NULL",
    )?;
    select.query_map([], |row| Ok((read_terms(row)?, row.get("phase")?)))?.collect()
}

/// Whether a round of the series takes no more seats, and has yet to fix its roster.
pub fn is_closing(sql: &Connection, series: DrawId) -> Result<bool> {
    sql.prepare_cached(
        "SELECT 1 FROM draws WHERE series = ? AND source IS NOT NULL AND locked_at IS NULL
         AND (phase = 'locked' OR phase = 'open' AND closes_at <= unixepoch())",
    )?
    .exists([series.to_bytes()])
}

/// From the first to the latest.
pub fn rounds(sql: &Connection, series: DrawId) -> Result<Vec<DrawRecord>> {
    let mut select = sql.prepare_cached("SELECT * FROM draws WHERE series = ? ORDER BY round")?;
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
            closes_at: unsigned(row, "closes_at")?,
            called_off: row.get("called_off")?,
            rehearsal: row.get("rehearsal")?,
        })
    };
    let mut select = sql.prepare_cached(
        "SELECT *, phase = 'void' AND source IS NOT NULL AND locked_at IS NOT NULL AS called_off,
                (SELECT count(*) FROM seats WHERE draw = draws.number AND NOT removed) AS seat_count
         FROM draws WHERE ?1 IS NULL OR number < (SELECT number FROM draws WHERE id = ?1)
         ORDER BY number DESC LIMIT ?2",
    )?;
    select.query_map(params![before.map(DrawId::to_bytes), most], read)?.collect()
}

/// With its rows in every other table. A first round takes its series' rows too.
pub fn delete(sql: &Connection, draw: DrawKey) -> Result<()> {
    sql.execute("DELETE FROM draws WHERE number = ?", [draw]).map(drop)
}
