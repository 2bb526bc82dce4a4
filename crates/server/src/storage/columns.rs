//! How values are kept in columns.

use std::error::Error;
use std::str::FromStr;

use gunbai_draw::DrawId;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Result, Row, RowIndex};

use crate::wire::{Phase, Players, RemarkKind};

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

/// One person, through all the rounds of a series.
#[derive(Clone, Copy)]
pub struct Player(pub [u8; 32]);

impl ToSql for Player {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for Player {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        FromSql::column_result(value).map(Self)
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
stored_as_words!(RemarkKind {
    Hidden = "hidden",
    Shown = "shown",
    Absent = "absent",
    Present = "present"
});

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

pub(super) fn bytes<T: From<[u8; N]>, const N: usize>(
    row: &Row,
    column: impl RowIndex,
) -> Result<T> {
    row.get(column).map(T::from)
}
