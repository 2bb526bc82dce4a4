//! The table of ceremonies.

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::columns::{DrawKey, damaged, json};
use crate::ceremony::Ceremony;

/// `None` before its first step.
pub fn get(sql: &Connection, draw: DrawKey) -> Result<Option<Ceremony>> {
    let mut select = sql.prepare_cached("SELECT state FROM ceremonies WHERE draw = ?")?;
    select.query_one([draw], |row| json(row, 0)).optional()
}

pub fn put(sql: &Connection, draw: DrawKey, ceremony: &Ceremony) -> Result<()> {
    let state = serde_json::to_string(ceremony).map_err(damaged)?;
    sql.prepare_cached("REPLACE INTO ceremonies VALUES (?, ?)")?
        .execute(params![draw, state])
        .map(drop)
}
