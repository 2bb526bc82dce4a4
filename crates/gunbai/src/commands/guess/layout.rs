//! Which columns of a file hold what. Most of its rows decide, so that a bad row is blamed for its own
//! fault and is never taken for the header.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::cell::{looks_numeric, number, value};
use crate::rows::{Row, Rows};
use crate::typed::fold;

const SAMPLED_ROWS: usize = 200;
/// No text has this control character, so a line is one cell, which is then split at its spaces.
const SPACES: u8 = 0x1f;
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', SPACES];
const REMARKS: [&str; 9] =
    ["note", "notes", "remark", "remarks", "comment", "comments", "memo", "備考", "メモ"];
const VALUES: [&str; 7] = ["value", "grundy", "winner", "result", "値", "勝者", "結果"];
/// A column with no more different words than this may be one of winners.
const OUTCOMES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An argument that is an integer.
    Integer,
    /// One that is not, such as a list. It must be the same throughout.
    Text,
    Value,
    /// Remarks, or nothing at all.
    Other,
}

pub struct Layout {
    pub separator: u8,
    /// Those after the last are [`Role::Other`].
    pub roles: Vec<Role>,
    /// A name for each column, if the file has them.
    pub header: Vec<String>,
    /// How many rows of title and header come before the table.
    pub skipped: usize,
}

impl Layout {
    pub fn of(text: &str) -> Result<Self> {
        let samples = SEPARATORS.map(|separator| Ok((separator, sample(text, separator)?)));
        let values = |(_, rows): &(u8, Vec<Vec<String>>)| {
            rows.iter().flatten().filter(|cell| value(cell).is_some()).count()
        };
        let samples = samples.into_iter().rev().collect::<Result<Vec<_>>>()?;
        let (separator, rows) = samples.into_iter().max_by_key(values).expect("there are four");

        let has_values =
            |row: &&Vec<String>| row.iter().filter(|cell| value(cell).is_some()).count() > 1;
        let first = rows.iter().position(|row| has_values(&row)).context(
            "it has no rows of integer arguments and then a value; a value is an integer, or a winner \
             such as first or second, W or L, yes or no",
        )?;
        // A header can look like a row of winners, as `w,d` does, but has no number.
        let is_numeric = |row: &Vec<String>| row.iter().any(|cell| looks_numeric(cell));
        let first = (first..rows.len()).find(|&at| is_numeric(&rows[at])).unwrap_or(first);
        let mut skipped =
            rows[..first].iter().rposition(|row| !is_numeric(row)).map_or(0, |at| at + 1);
        // A row of words under what is a header already is a row of the table that has gone wrong.
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
        let is_names = |row: &Vec<String>| {
            filled(row) >= filled(&rows[first]) && !row.iter().any(|cell| cell.contains(' '))
        };
        if separator != SPACES
            && skipped > 1
            && is_names(&rows[skipped - 2])
            && !is_numeric(&rows[skipped - 2])
        {
            skipped -= 1;
        }
        let header = skipped.checked_sub(1).map(|at| rows[at].clone()).unwrap_or_default();
        let roles =
            roles(&rows[skipped..], &header).context("no column has a value in most rows")?;
        Ok(Self { separator, roles, header, skipped })
    }

    pub fn cells<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        cells(row, self.separator)
    }
}

fn cells(row: &Row, separator: u8) -> Vec<&str> {
    match separator {
        SPACES => row.cells().flat_map(str::split_whitespace).collect(),
        _ => row.cells().collect(),
    }
}

fn sample(text: &str, separator: u8) -> Result<Vec<Vec<String>>> {
    let (mut rows, mut sample) = (Rows::new(text, separator)?, Vec::new());
    while sample.len() < SAMPLED_ROWS
        && let Some(row) = rows.next()?
    {
        sample.push(cells(row, separator).into_iter().map(String::from).collect());
    }
    Ok(sample)
}

/// The value is the last column that is not remarks. One that may be either is taken for the value, so
/// that its faults are reported: to drop it would make a value of the last argument.
fn roles(rows: &[Vec<String>], header: &[String]) -> Option<Vec<Role>> {
    let is_named = |column: usize, names: &[&str]| {
        header.get(column).is_some_and(|name| names.contains(&&*fold(name)))
    };
    let filled = |column: usize| -> Vec<&str> {
        let cells = rows.iter().filter_map(|row| row.get(column)).map(String::as_str);
        cells.filter(|cell| !cell.is_empty() && !is_named(column, &REMARKS)).collect()
    };
    let may_be_values = |&column: &usize| {
        let cells = filled(column);
        let has_name = header.get(column).is_some_and(|name| !name.is_empty());
        let words: HashSet<&str> = cells.iter().copied().collect();
        let are_outcomes = (2..=OUTCOMES).contains(&words.len())
            && 2 * cells.len() > rows.len()
            && !words.iter().any(|word| word.contains(char::is_whitespace));
        let are_values = are_most(&cells, |cell| value(cell).is_some() || looks_numeric(cell));
        are_outcomes || (are_values && (has_name || 4 * cells.len() > rows.len()))
    };
    let width = rows.iter().map(Vec::len).max()?;
    let named = (0..width).rfind(|&column| is_named(column, &VALUES));
    // An argument may have such a name too, so numbers after it still count.
    let has_numbers = |&column: &usize| are_most(&filled(column), looks_numeric);
    let last = (0..width)
        .filter(may_be_values)
        .rfind(|column| named.is_none_or(|named| *column <= named) || has_numbers(column))
        .max(named)?;
    let role = |column| {
        let cells = filled(column);
        match () {
            () if 2 * cells.len() <= rows.len() => Role::Other,
            () if are_most(&cells, |cell| number(cell).is_some()) => Role::Integer,
            () => Role::Text,
        }
    };
    Some((0..last).map(role).chain([Role::Value]).collect())
}

fn are_most(cells: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * cells.iter().filter(|cell| test(cell)).count() > cells.len()
}
