//! The tables of a series' people, and of the codes that they no longer have.

use gunbai_draw::{DrawId, Label};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{damaged, json, parsed_or_null};
use crate::person::{Person, PersonNumber};
use crate::secret::SecretHash;

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT number, name, listed_as, code, pass_hash, tickets, columns, removed, edits
             FROM people WHERE series = ? ",
            $rest
        )
    };
}

pub fn count(sql: &Connection, series: DrawId) -> Result<u32> {
    let mut select = sql.prepare_cached("SELECT max(number) FROM people WHERE series = ?")?;
    Ok(select.query_one([series.to_bytes()], |row| row.get::<_, Option<u32>>(0))?.unwrap_or(0))
}

pub fn all(sql: &Connection, series: DrawId) -> Result<Vec<Person>> {
    let mut select = sql.prepare_cached(select!("ORDER BY number"))?;
    select.query_map([series.to_bytes()], read)?.collect()
}

pub fn get(sql: &Connection, series: DrawId, number: PersonNumber) -> Result<Option<Person>> {
    let mut select = sql.prepare_cached(select!("AND number = ?"))?;
    select.query_one(params![series.to_bytes(), number], read).optional()
}

pub fn with_code(sql: &Connection, series: DrawId, code: &str) -> Result<Option<Person>> {
    let mut select = sql.prepare_cached(select!("AND code = ?"))?;
    select.query_one(params![series.to_bytes(), code], read).optional()
}

pub fn with_pass(sql: &Connection, series: DrawId, pass: SecretHash) -> Result<Option<Person>> {
    let mut select = sql.prepare_cached(select!("AND pass_hash = ?"))?;
    select.query_one(params![series.to_bytes(), pass.0], read).optional()
}

/// Adds the person, or replaces whoever has that number.
pub fn put(sql: &Connection, series: DrawId, person: &Person) -> Result<()> {
    sql.prepare_cached(
        "INSERT INTO people VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
         ON CONFLICT (series, number) DO UPDATE SET name = ?3, code = ?5, removed = ?9, edits = ?10",
    )?
    .execute(params![
        series.to_bytes(),
        person.number,
        person.name.as_ref().map(Label::as_str),
        person.listed_as.as_ref().map(Label::as_str),
        person.code,
        person.pass_hash.map(|hash| hash.0),
        person.tickets,
        serde_json::to_string(&person.columns).map_err(damaged)?,
        person.is_removed,
        person.edits,
    ])
    .map(drop)
}

pub fn spend_code(sql: &Connection, series: DrawId, code: &str) -> Result<()> {
    let mut insert = sql.prepare_cached("INSERT OR IGNORE INTO spent_codes VALUES (?, ?)")?;
    insert.execute(params![series.to_bytes(), code]).map(drop)
}

pub fn is_spent(sql: &Connection, series: DrawId, code: &str) -> Result<bool> {
    sql.prepare_cached("SELECT 1 FROM spent_codes WHERE series = ? AND code = ?")?
        .exists(params![series.to_bytes(), code])
}

fn read(row: &Row) -> Result<Person> {
    Ok(Person {
        number: row.get(0)?,
        name: parsed_or_null(row, 1)?,
        listed_as: parsed_or_null(row, 2)?,
        code: row.get(3)?,
        pass_hash: row.get::<_, Option<_>>(4)?.map(SecretHash),
        tickets: row.get(5)?,
        columns: json(row, 6)?,
        is_removed: row.get(7)?,
        edits: row.get(8)?,
    })
}
