//! How values are kept in columns.

use std::error::Error;
use std::str::FromStr;

use gunbai_draw::DrawId;
use gunbai_draw::awards::Absence;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Result, Row, RowIndex};
use serde::de::DeserializeOwned;

use crate::wire::{Phase, Players, RemarkKind, Reveal, Seating, Theme};

/// A draw's row. SQLite gives a deleted draw's number to the next, so the id goes with it.
#[derive(Clone, Copy)]
pub struct DrawKey {
    pub(super) number: i64,
    pub(super) id: DrawId,
}

impl ToSql for DrawKey {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok(self.number.into())
    }
}

/// The words are spelt out here, so that renaming a variant cannot change what is stored.
macro_rules! stored_as_words {
    ($name:ident { $($variant:ident = $word:literal),+ }) => {
        impl ToSql for $name {
            fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
                Ok(match self { $(Self::$variant => $word),+ }.into())
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                match value.as_str()? {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(FromSqlError::InvalidType),
                }
            }
        }
    };
}

stored_as_words!(Phase { Open = "open", Locked = "locked", Done = "done", Void = "void" });
stored_as_words!(Players { Everyone = "everyone", ExceptWinners = "except_winners", Tied = "tied" });
stored_as_words!(Seating { Thrown = "thrown", Everyone = "everyone", ListOnly = "list_only", Carried = "carried" });
stored_as_words!(Reveal { Held = "held", AtOnce = "at_once" });
stored_as_words!(Theme { Dark = "dark", Light = "light" });
stored_as_words!(RemarkKind {
    Hidden = "hidden",
    Shown = "shown",
    Absent = "absent",
    Present = "present"
});

pub(super) fn absence_word(rule: Absence) -> &'static str {
    match rule {
        Absence::Replace => "replace",
        Absence::MoveUp => "move_up",
    }
}

pub(super) fn absence(row: &Row, column: impl RowIndex) -> Result<Absence> {
    let word = row.get_ref(column)?.as_str()?;
    let rule =
        [Absence::Replace, Absence::MoveUp].into_iter().find(|&rule| absence_word(rule) == word);
    Ok(rule.ok_or(FromSqlError::InvalidType)?)
}

/// A stored value that breaks the protocol's rules.
pub fn damaged(error: impl Error + Send + Sync + 'static) -> rusqlite::Error {
    FromSqlError::other(error).into()
}

pub(super) fn parsed<T>(row: &Row, column: impl RowIndex) -> Result<T>
where
    T: FromStr<Err: Error + Send + Sync + 'static>,
{
    row.get_ref(column)?.as_str()?.parse().map_err(damaged)
}

pub(super) fn parsed_or_null<T>(row: &Row, column: impl RowIndex) -> Result<Option<T>>
where
    T: FromStr<Err: Error + Send + Sync + 'static>,
{
    row.get_ref(column)?.as_str_or_null()?.map(str::parse).transpose().map_err(damaged)
}

/// SQL's null is JSON's.
pub(super) fn json<T: DeserializeOwned>(row: &Row, column: impl RowIndex) -> Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str_or_null()?.unwrap_or("null")).map_err(damaged)
}

/// SQLite's integers are signed. A cast there and back loses nothing.
pub(super) fn unsigned(row: &Row, column: impl RowIndex) -> Result<Option<u64>> {
    Ok(row.get::<_, Option<i64>>(column)?.map(i64::cast_unsigned))
}

pub(super) fn bytes<T: From<[u8; N]>, const N: usize>(
    row: &Row,
    column: impl RowIndex,
) -> Result<T> {
    row.get(column).map(T::from)
}
