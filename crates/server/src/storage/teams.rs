//! The table of teams.

use rusqlite::{Connection, OptionalExtension, Result, params};
use serde::{Deserialize, Serialize};

use super::columns::{DrawKey, damaged, json};

/// Its fields' names are stored.
#[derive(Serialize, Deserialize)]
pub struct Deal {
    /// The heading of the column that was spread.
    pub spread: Option<String>,
    /// The size that was asked for, if not the number of teams.
    pub size: Option<usize>,
    /// Each team's seats.
    pub teams: Vec<Vec<usize>>,
}

pub fn get(sql: &Connection, draw: DrawKey) -> Result<Option<Deal>> {
    let mut select = sql.prepare_cached("SELECT deal FROM teams WHERE draw = ?")?;
    select.query_one([draw], |row| json(row, 0)).optional()
}

pub fn insert(sql: &Connection, draw: DrawKey, deal: &Deal) -> Result<()> {
    let deal = serde_json::to_string(deal).map_err(damaged)?;
    sql.execute("INSERT INTO teams VALUES (?, ?)", params![draw, deal]).map(drop)
}

pub fn delete(sql: &Connection, draw: DrawKey) -> Result<()> {
    sql.execute("DELETE FROM teams WHERE draw = ?", [draw]).map(drop)
}
