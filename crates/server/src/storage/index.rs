//! What can be found out about a series without loading it. All of it follows from the events, and
//! is written with them.

use std::collections::{BTreeSet, HashMap};

use gunbai_draw::{Digest, DrawId};
use gunbai_evening::wire::{DroppedRound, PastDraw, PastDraws};
use gunbai_evening::{Fresh, Series};
use rusqlite::{Connection, Params, Result, params};

use super::json::{from_json, to_json};
use super::logs;

const LISTED_DRAWS: usize = 50;

/// All that the index has of one series.
#[derive(Default)]
pub struct Summary {
    series: [u8; 16],
    /// Each with its code.
    rounds: Vec<(PastDraw, String)>,
    files: BTreeSet<String>,
    is_waiting: bool,
    trace: Option<DroppedRound>,
    room: Option<Room>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Room {
    /// Unix time, if it is public.
    idle_since: Option<i64>,
}

impl Summary {
    pub fn of(series: &Series) -> Self {
        let rounds: Vec<_> =
            series.rounds().map(|round| (round.listing(), round.rules.code.clone())).collect();
        let files = series.look.files.values().filter(|_| !rounds.is_empty());
        let files = files.map(|file| file.id.clone()).collect();
        let (is_waiting, trace) = (series.is_waiting(), series.trace());
        let idle_since = series.is_public().then(|| (series.changed_at / 1000).cast_signed());
        let room = series.is_room().then_some(Room { idle_since });
        Self { series: series.id.to_bytes(), rounds, files, is_waiting, trace, room }
    }

    pub fn has(&self, round: DrawId) -> bool {
        self.rounds.iter().any(|(listing, _)| listing.id == round)
    }

    pub fn logs_gone_from(&self, after: &Self) -> impl Iterator<Item = DrawId> {
        self.rounds_gone_from(after).filter(|&round| self.has_log(round))
    }

    fn has_log(&self, round: DrawId) -> bool {
        self.room.is_none() || round.to_bytes() == self.series
    }

    fn rounds_gone_from(&self, after: &Self) -> impl Iterator<Item = DrawId> {
        let rest = &self.rounds[self.rounds_alike_in(after)..];
        rest.iter().map(|(listing, _)| listing.id).filter(|&id| !after.has(id))
    }

    /// How many from the first. A room has hundreds, and comparing each with each would take long.
    fn rounds_alike_in(&self, other: &Self) -> usize {
        self.rounds.iter().zip(&other.rounds).take_while(|(own, other)| own == other).count()
    }

    /// Whether `after` lacks any of its rounds or files.
    pub fn loses_to(&self, after: &Self) -> bool {
        self.rounds_gone_from(after).next().is_some() || !self.files.is_subset(&after.files)
    }

    /// Writes what differs from `before`. `key` is the idempotency key of a new series.
    pub fn write(&self, sql: &Connection, before: &Self, key: Option<Digest>) -> Result<()> {
        let series = self.series;
        let rest = &self.rounds[self.rounds_alike_in(before)..];
        for (listing, code) in rest.iter().filter(|round| !before.rounds.contains(round)) {
            let insert = "INSERT INTO rounds (id, series, code, request) VALUES (?, ?, ?, ?)
                ON CONFLICT (id) DO NOTHING";
            // A room's rounds all have the code of the first, and the column must be unique.
            let has_log = self.has_log(listing.id);
            let code = if has_log { code.clone() } else { listing.id.to_string() };
            let values = params![listing.id.to_bytes(), series, code, key.map(Digest::to_bytes)];
            sql.prepare_cached(insert)?.execute(values)?;
            if has_log {
                logs::put_listing(sql, listing)?;
            }
        }
        for round in before.rounds_gone_from(self) {
            sql.execute("UPDATE rounds SET is_deleted = TRUE WHERE id = ?", [round.to_bytes()])?;
        }
        if self.rounds.is_empty() {
            sql.execute("DELETE FROM rounds WHERE series = ?", [series])?;
        }
        match self.room {
            same if same == before.room => {}
            Some(Room { idle_since }) => {
                let replace = "REPLACE INTO rooms VALUES (?, ?)";
                sql.prepare_cached(replace)?.execute(params![series, idle_since])?;
            }
            None => _ = sql.execute("DELETE FROM rooms WHERE series = ?", [series])?,
        }
        if self.is_waiting != before.is_waiting {
            let update = "UPDATE rounds SET is_waiting = ? WHERE id = ?";
            sql.execute(update, params![self.is_waiting, series])?;
        }
        for file in self.files.difference(&before.files) {
            sql.execute("INSERT INTO files VALUES (?, ?)", params![series, file])?;
        }
        for file in before.files.difference(&self.files) {
            sql.execute("DELETE FROM files WHERE series = ? AND id = ?", params![series, file])?;
        }
        if let Some(trace) = &self.trace {
            let [now, oldest] = [0, Fresh::TRACE_SECONDS]
                .map(|age| trace.dropped_at.saturating_sub(age).cast_signed());
            sql.execute("DELETE FROM traces WHERE deleted_at < ?", [oldest])?;
            sql.execute("INSERT INTO traces VALUES (?, ?)", params![now, to_json(trace)])?;
        }
        Ok(())
    }
}

/// For a deleted round too.
pub fn series_of(sql: &Connection, round: DrawId) -> Result<Option<DrawId>> {
    Ok(ids(sql, "SELECT series FROM rounds WHERE id = ?", [round.to_bytes()])?.pop())
}

/// A deleted round's code gives its series.
pub fn with_code(sql: &Connection, code: &str) -> Result<Option<DrawId>> {
    Ok(ids(sql, "SELECT iif(is_deleted, series, id) FROM rounds WHERE code = ?", [code])?.pop())
}

pub fn created_by(sql: &Connection, request: Digest) -> Result<Option<DrawId>> {
    Ok(ids(sql, "SELECT id FROM rounds WHERE request = ?", [request.to_bytes()])?.pop())
}

/// The rounds that have a log: all of them, unless it is a room.
pub fn logs_of(sql: &Connection, series: DrawId) -> Result<Vec<DrawId>> {
    let select = "SELECT id FROM rounds WHERE series = ?1 AND NOT is_deleted
        AND (id = ?1 OR ?1 NOT IN (SELECT series FROM rooms))";
    ids(sql, select, [series.to_bytes()])
}

pub fn is_public_room(sql: &Connection, series: DrawId) -> Result<bool> {
    sql.prepare_cached("SELECT 1 FROM rooms WHERE series = ? AND idle_since IS NOT NULL")?
        .exists([series.to_bytes()])
}

/// Each with the Unix time of its last event, the longest idle first.
pub fn public_rooms(sql: &Connection) -> Result<Vec<(DrawId, u64)>> {
    let select =
        "SELECT series, idle_since FROM rooms WHERE idle_since IS NOT NULL ORDER BY idle_since";
    let read = |row: &rusqlite::Row| {
        Ok((row.get::<_, [u8; 16]>(0)?.into(), row.get::<_, i64>(1)?.cast_unsigned()))
    };
    sql.prepare_cached(select)?.query_map([], read)?.collect()
}

/// The bytes of each one's events.
pub fn public_room_sizes(sql: &Connection) -> Result<HashMap<DrawId, usize>> {
    public_rooms(sql)?.into_iter().map(|(room, _)| Ok((room, logs::bytes(sql, room)?))).collect()
}

/// The series that move on by themselves.
pub fn waiting(sql: &Connection) -> Result<Vec<DrawId>> {
    ids(sql, "SELECT id FROM rounds WHERE is_waiting", [])
}

/// A page of the rounds that were created before `before`, newest first. A room is listed once, and
/// a public one not at all.
pub fn past_draws(sql: &Connection, before: Option<DrawId>) -> Result<PastDraws> {
    let select = "SELECT id FROM rounds LEFT JOIN rooms USING (series)
        WHERE NOT is_deleted AND (rooms.series IS NULL OR id = rooms.series AND idle_since IS NULL)
        AND (?1 IS NULL OR number < (SELECT number FROM rounds WHERE id = ?1))
        ORDER BY number DESC LIMIT ?2";
    let found = ids(sql, select, params![before.map(DrawId::to_bytes), LISTED_DRAWS as u32 + 1])?;
    let draws = found.iter().take(LISTED_DRAWS).map(|&id| logs::listing(sql, id));
    Ok(PastDraws { draws: draws.collect::<Result<_>>()?, more: found.len() > LISTED_DRAWS })
}

/// Oldest first.
pub fn traces(sql: &Connection) -> Result<Vec<DroppedRound>> {
    sql.prepare_cached("SELECT trace FROM traces ORDER BY rowid")?
        .query_map([], |row| from_json(row, 0))?
        .collect()
}

/// The pictures and music that any series uses.
pub fn files(sql: &Connection) -> Result<BTreeSet<String>> {
    sql.prepare("SELECT id FROM files")?.query_map([], |row| row.get(0))?.collect()
}

fn ids(sql: &Connection, select: &str, values: impl Params) -> Result<Vec<DrawId>> {
    sql.prepare_cached(select)?
        .query_map(values, |row| row.get::<_, [u8; 16]>(0).map(DrawId::from))?
        .collect()
}
