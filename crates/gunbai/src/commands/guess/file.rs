//! A table from a CSV file, as `table` writes it or as people save it: the arguments, and then the value.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use gunbai_ask::Rows as Table;

use super::cell::{number, value};
use super::layout::{Layout, Role};
use crate::output::{grouped, shortened};
use crate::rows::Rows;
use crate::typed::fold;

const MOST_ROWS: usize = 2_000_000;
/// As many as a state can have.
const MOST_ARGUMENTS: usize = 15;
const KEYWORDS: [&str; 15] = [
    "and", "break", "continue", "else", "false", "fn", "for", "if", "in", "let", "not", "or",
    "return", "true", "while",
];

/// With `takes_winners`, a number other than 0 is a win.
pub fn read(text: &str, takes_winners: bool) -> Result<Table> {
    let layout = Layout::of(text)?;
    let mut rows = Rows::new(text, layout.separator)?;
    for _ in 0..layout.skipped {
        rows.next()?;
    }
    let mut columns = Columns::new(&layout);
    while let Some(row) = rows.next()? {
        columns.add(&layout.cells(row)).with_context(|| format!("line {}", row.line(text)))?;
    }
    columns.into_table(takes_winners)
}

struct Columns<'a> {
    layout: &'a Layout,
    /// For each column, its integers if it is an argument that has them.
    integers: Vec<Vec<i64>>,
    /// The cells of the first row.
    first: Vec<String>,
    values: Vec<i64>,
    has_words: bool,
}

impl<'a> Columns<'a> {
    fn new(layout: &'a Layout) -> Self {
        let integers = vec![Vec::new(); layout.roles.len()];
        Self { layout, integers, first: Vec::new(), values: Vec::new(), has_words: false }
    }

    fn add(&mut self, cells: &[&str]) -> Result<()> {
        ensure!(self.values.len() < MOST_ROWS, "there are over {} rows", grouped(MOST_ROWS));
        let Layout { roles, header, .. } = self.layout;
        if self.values.is_empty() {
            self.first = cells.iter().map(|&cell| cell.into()).collect();
        }
        // The words of a remark may be numbers too, so only the first cell past the value is judged.
        for (column, &role) in roles.iter().chain(&[Role::Other]).enumerate() {
            let cell = cells.get(column).copied().unwrap_or_default();
            let quoted = || format!("\"{}\"", shortened(cell, 40));
            ensure!(role == Role::Other || !cell.is_empty(), "cell {} is empty", column + 1);
            match role {
                Role::Integer => self.integers[column]
                    .push(number(cell).with_context(|| format!("{} is not an integer", quoted()))?),
                Role::Text => ensure!(
                    self.first[column] == cell,
                    "column {} changes to {}, but most of its cells are not integers",
                    column + 1,
                    quoted()
                ),
                Role::Value => {
                    let value = value(cell).with_context(|| {
                        format!("the value {} is neither an integer nor a winner", quoted())
                    })?;
                    let is_word = number(cell).is_none();
                    ensure!(
                        self.values.is_empty() || is_word == self.has_words,
                        "the values mix integers and winners"
                    );
                    self.has_words = is_word;
                    self.values.push(value);
                }
                Role::Other => ensure!(
                    number(cell).is_none()
                        || header.get(column).is_some_and(|name| !name.is_empty()),
                    "it has a number in cell {}, where most rows have none",
                    column + 1
                ),
            }
        }
        Ok(())
    }

    /// An argument that never changes is left out.
    fn into_table(self, takes_winners: bool) -> Result<Table> {
        let Layout { roles, header, .. } = self.layout;
        // A shorter row is a title.
        let header = header
            .get(..roles.len())
            .filter(|names| names.last().is_some_and(|name| !name.is_empty()));
        let header = header.unwrap_or_default();
        let varying = self.integers.iter().enumerate().filter_map(|(at, numbers)| {
            numbers.iter().any(|number| *number != numbers[0]).then_some((header.get(at), numbers))
        });
        let (headings, columns): (Vec<_>, Vec<_>) = varying.unzip();
        ensure!(!columns.is_empty(), "no argument changes from row to row");
        ensure!(
            columns.len() <= MOST_ARGUMENTS,
            "over {MOST_ARGUMENTS} arguments change from row to row"
        );
        let is_winner = header.last().is_some_and(|name| fold(name) == "winner");
        let is_condition = takes_winners
            || self.has_words
            || (is_winner && self.values.iter().all(|value| matches!(value, 0 | 1)));
        let names = names(&headings);
        let mut table =
            if is_condition { Table::of_truths(&names) } else { Table::of_numbers(&names) };
        let mut seen = HashMap::new();
        for (row, &value) in self.values.iter().enumerate() {
            let arguments: Vec<i64> = columns.iter().map(|column| column[row]).collect();
            match seen.insert(arguments.clone(), value) {
                None => {
                    table.push(&arguments, if is_condition { (value != 0).into() } else { value })
                }
                Some(earlier) if earlier == value => {}
                Some(_) => bail!("the arguments {arguments:?} have two different values"),
            }
        }
        Ok(table)
    }
}

/// The headings, if each can be a name in a formula, and otherwise letters.
fn names(headings: &[Option<&String>]) -> Vec<String> {
    let name = |heading: &Option<&String>| {
        let name: String =
            unicode_normalization::UnicodeNormalization::nfkc(&**(*heading)?).collect();
        let name = name.split_whitespace().collect::<Vec<_>>().join("_");
        let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name.then(|| if KEYWORDS.contains(&&*name) { name + "_" } else { name })
    };
    let names: Option<Vec<String>> = headings.iter().map(name).collect();
    let are_distinct =
        |names: &Vec<String>| (1..names.len()).all(|at| !names[..at].contains(&names[at]));
    names.filter(are_distinct).unwrap_or_else(|| match headings.len() {
        1 => vec!["n".into()],
        count => ('a'..).take(count).map(String::from).collect(),
    })
}
