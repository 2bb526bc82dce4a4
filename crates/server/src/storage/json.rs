//! Columns that hold JSON.

use rusqlite::types::FromSqlError;
use rusqlite::{Result, Row, RowIndex};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// SQL's null is JSON's.
pub fn from_json<T: DeserializeOwned>(row: &Row, column: impl RowIndex) -> Result<T> {
    let text = row.get_ref(column)?.as_bytes_or_null()?.unwrap_or(b"null");
    Ok(serde_json::from_slice(text).map_err(FromSqlError::other)?)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and integers always serialize")
}
