//! The columns of a draw that change as it is played.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{DrawKey, unsigned};
use crate::wire::{Phase, Turnout};

/// Times are Unix times.
#[derive(Clone, Default)]
pub struct Progress {
    pub phase: Phase,
    /// When the roster was fixed.
    pub locked_at: Option<u64>,
    pub ended_at: Option<u64>,
    pub beacon_round: Option<u64>,
    /// As typed so far.
    pub dice: String,
    /// Counts the changes to the dice and to the next two.
    pub edits: u32,
    /// How many players the host expects, or 0.
    pub expected: u32,
    pub is_paused: bool,
    /// Whether the host's page stands in for real dice.
    pub page_rolls: bool,
    pub value: Option<String>,
    /// As it was at the lock.
    pub turnout: Option<Turnout>,
}

/// `None` once the draw is deleted.
pub fn phase(sql: &Connection, draw: DrawKey) -> Result<Option<Phase>> {
    let mut select = sql.prepare_cached("SELECT phase FROM draws WHERE number = ? AND id = ?")?;
    select.query_one(params![draw, draw.id.to_bytes()], |row| row.get(0)).optional()
}

pub fn is_paused(sql: &Connection, draw: DrawKey) -> Result<bool> {
    sql.prepare_cached("SELECT 1 FROM draws WHERE number = ? AND paused")?.exists([draw])
}

pub fn get(sql: &Connection, draw: DrawKey) -> Result<Progress> {
    let read = |row: &Row| {
        let counts = Option::zip(row.get("not_joined")?, row.get("removed_people")?);
        Ok(Progress {
            turnout: counts.map(|(not_joined, removed)| Turnout { not_joined, removed }),
            phase: row.get("phase")?,
            locked_at: unsigned(row, "locked_at")?,
            ended_at: unsigned(row, "ended_at")?,
            beacon_round: unsigned(row, "beacon_round")?,
            dice: row.get("dice")?,
            edits: row.get("dice_edits")?,
            expected: row.get("expected")?,
            is_paused: row.get("paused")?,
            page_rolls: row.get("page_rolls")?,
            value: row.get("value")?,
        })
    };
    sql.prepare_cached("SELECT * FROM draws WHERE number = ?")?.query_one([draw], read)
}

/// Gives the progress as it now stands.
pub fn update(
    sql: &Connection,
    draw: DrawKey,
    change: impl FnOnce(&mut Progress),
) -> Result<Progress> {
    let mut progress = get(sql, draw)?;
    change(&mut progress);
    sql.prepare_cached(
        "UPDATE draws SET phase = ?, locked_at = ?, ended_at = ?, beacon_round = ?, dice = ?,
                          dice_edits = ?, page_rolls = ?, value = ?, not_joined = ?,
                          removed_people = ?, expected = ?, paused = ?
         WHERE number = ?",
    )?
    .execute(params![
        progress.phase,
        progress.locked_at.map(u64::cast_signed),
        progress.ended_at.map(u64::cast_signed),
        progress.beacon_round.map(u64::cast_signed),
        progress.dice,
        progress.edits,
        progress.page_rolls,
        progress.value,
        progress.turnout.map(|turnout| turnout.not_joined),
        progress.turnout.map(|turnout| turnout.removed),
        progress.expected,
        progress.is_paused,
        draw,
    ])?;
    Ok(progress)
}
