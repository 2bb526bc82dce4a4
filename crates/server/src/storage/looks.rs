//! The tables of each series' look, and of its uploaded files.

use gunbai_draw::DrawId;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::look::{Look, MediaFile, Purpose};
use crate::secret::random_bytes;
use crate::wire::LookChange;

/// Without the files' contents.
pub fn get(sql: &Connection, series: DrawId) -> Result<Look> {
    let read_file = |row: &Row| {
        let (id, content_type, size) = (row.get(1)?, row.get(2)?, row.get::<_, u32>(3)? as usize);
        Ok((row.get(0)?, MediaFile { id, content_type, size, bytes: Default::default() }))
    };
    let files = sql
        .prepare_cached(
            "SELECT purpose, id, content_type, length(bytes) FROM media WHERE series = ?",
        )?
        .query_map([series.to_bytes()], read_file)?
        .collect::<Result<_>>()?;
    let (theme, is_muted, edits) = sql
        .prepare_cached("SELECT theme, muted, edits FROM looks WHERE series = ?")?
        .query_one([series.to_bytes()], |row| row.try_into())
        .optional()?
        .unwrap_or_default();
    Ok(Look { theme, is_muted, edits, files })
}

/// Counts an edit, and gives the look as it now stands.
pub fn update(sql: &Connection, series: DrawId, change: &LookChange) -> Result<Look> {
    sql.execute("INSERT OR IGNORE INTO looks (series) VALUES (?)", [series.to_bytes()])?;
    sql.execute(
        "UPDATE looks SET theme = coalesce(?, theme), muted = coalesce(?, muted), edits = edits + 1
         WHERE series = ?",
        params![change.theme, change.muted, series.to_bytes()],
    )?;
    get(sql, series)
}

pub fn put_file(
    sql: &Connection,
    series: DrawId,
    purpose: &Purpose,
    content_type: &str,
    bytes: &[u8],
) -> Result<()> {
    let values =
        params![series.to_bytes(), purpose, hex::encode(random_bytes::<16>()), content_type, bytes];
    sql.execute("REPLACE INTO media VALUES (?, ?, ?, ?, ?)", values).map(drop)
}

pub fn delete_file(sql: &Connection, series: DrawId, purpose: &Purpose) -> Result<()> {
    let delete = "DELETE FROM media WHERE series = ? AND purpose = ?";
    sql.execute(delete, params![series.to_bytes(), purpose]).map(drop)
}

/// Nothing happens if `from` has no file, or if `to` has one.
pub fn move_file(sql: &Connection, series: DrawId, from: &Purpose, to: &Purpose) -> Result<()> {
    let update = "UPDATE OR IGNORE media SET purpose = ? WHERE series = ? AND purpose = ?";
    sql.execute(update, params![to, series.to_bytes(), from]).map(drop)
}

pub fn copy_file(sql: &Connection, from: DrawId, to: DrawId, purpose: &Purpose) -> Result<()> {
    sql.execute(
        "INSERT OR IGNORE INTO media
         SELECT ?, purpose, id, content_type, bytes FROM media WHERE series = ? AND purpose = ?",
        params![to.to_bytes(), from.to_bytes(), purpose],
    )
    .map(drop)
}

pub fn contents(sql: &Connection, series: DrawId, id: &str) -> Result<Option<Vec<u8>>> {
    let select = "SELECT bytes FROM media WHERE series = ? AND id = ?";
    sql.query_row(select, params![series.to_bytes(), id], |row| row.get(0)).optional()
}

impl ToSql for Purpose {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok(match self {
            Self::Logo => "logo".into(),
            Self::Background => "background".into(),
            Self::Music => "music".into(),
            Self::Prize(label) => format!("prize:{label}").into(),
        })
    }
}

impl FromSql for Purpose {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value.as_str()? {
            "logo" => Ok(Self::Logo),
            "background" => Ok(Self::Background),
            "music" => Ok(Self::Music),
            other => {
                let label = other.strip_prefix("prize:").map(str::to_owned);
                label.map(Self::Prize).ok_or(FromSqlError::InvalidType)
            }
        }
    }
}
