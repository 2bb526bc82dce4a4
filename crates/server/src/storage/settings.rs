//! The table of what holds for the whole server.

use rusqlite::{Connection, OptionalExtension, Result};

use super::json::{from_json, to_json};
use crate::wire::NetworkChoice;

pub fn key(sql: &Connection) -> Result<String> {
    sql.query_one("SELECT value FROM settings WHERE name = 'key'", [], |row| row.get(0))
}

pub fn put_key_if_none(sql: &Connection, key: &str) -> Result<()> {
    sql.execute("INSERT OR IGNORE INTO settings VALUES ('key', ?)", [key]).map(drop)
}

pub fn network(sql: &Connection) -> Result<NetworkChoice> {
    let select = "SELECT value FROM settings WHERE name = 'network'";
    Ok(sql.query_one(select, [], |row| from_json(row, 0)).optional()?.unwrap_or_default())
}

pub fn put_network(sql: &Connection, choice: &NetworkChoice) -> Result<()> {
    sql.execute("REPLACE INTO settings VALUES ('network', ?)", [to_json(choice)]).map(drop)
}
