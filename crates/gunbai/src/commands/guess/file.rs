//! A table from a CSV file, as `table` writes it or as people save it: the arguments, and then the value.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use gunbai_ask::Rows as Table;

use crate::output::{grouped, shortened};
use crate::rows::Rows;
use crate::typed::{fold, has_odd_digits};

const MOST_ROWS: usize = 2_000_000;
/// As many as a state can have.
const MOST_ARGUMENTS: usize = 15;
const WINNING: [&str; 7] = ["first", "w", "win", "true", "yes", "先手", "勝ち"];
const OTHERWISE: [&str; 10] =
    ["second", "l", "lose", "false", "no", "後手", "負け", "draw", "d", "引き分け"];
const KEYWORDS: [&str; 15] = [
    "and", "break", "continue", "else", "false", "fn", "for", "if", "in", "let", "not", "or",
    "return", "true", "while",
];

/// With `takes_winners`, a number other than 0 is a win.
pub fn read(text: &str, takes_winners: bool) -> Result<Table> {
    let last = text.lines().rfind(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    let separator = b"\t;,".iter().copied().find(|&byte| last.as_bytes().contains(&byte));
    let mut rows = Rows::new(text, separator.unwrap_or(b','))?;
    let mut columns = Columns::default();
    let mut header = Vec::new();
    while let Some(row) = rows.next()? {
        let mut cells: Vec<&str> = row.cells().filter(|cell| !cell.is_empty()).collect();
        if let [line] = cells[..] {
            cells = line.split_whitespace().collect();
        }
        let is_data = cells.len() > 1
            && cells[..cells.len() - 1].iter().any(|cell| number(cell).is_some())
            && value(cells[cells.len() - 1]).is_some();
        if columns.values.is_empty() && !is_data {
            header = cells.into_iter().map(String::from).collect();
        } else {
            columns.add(&cells).with_context(|| format!("line {}", row.line(text)))?;
        }
    }
    ensure!(
        !columns.values.is_empty(),
        "it has no rows of integer arguments and then a value; a value is an integer, or a winner \
         such as first or second, W or L, yes or no"
    );
    columns.into_table(&header, takes_winners)
}

#[derive(Default)]
struct Columns {
    /// A column that is not of integers, such as a list's, must be the same throughout.
    arguments: Vec<Result<Vec<i64>, String>>,
    values: Vec<i64>,
    has_words: bool,
}

impl Columns {
    fn add(&mut self, cells: &[&str]) -> Result<()> {
        let quoted = |cell: &str| format!("\"{}\"", shortened(cell, 40));
        let (last, arguments) = cells.split_last().context("it is empty")?;
        if self.values.is_empty() {
            let column =
                |cell: &&str| number(cell).map(|_| Vec::new()).ok_or_else(|| cell.to_string());
            self.arguments = arguments.iter().map(column).collect();
        }
        let (found, wanted) = (cells.len(), self.arguments.len() + 1);
        ensure!(found == wanted, "it has {found} cells, and the rows above have {wanted}");
        ensure!(self.values.len() < MOST_ROWS, "there are over {} rows", grouped(MOST_ROWS));
        for (column, cell) in self.arguments.iter_mut().zip(arguments) {
            match column {
                Ok(numbers) => numbers.push(
                    number(cell).with_context(|| format!("{} is not an integer", quoted(cell)))?,
                ),
                Err(first) => ensure!(
                    first == cell,
                    "{} is not an integer, and its column is not the same throughout",
                    quoted(cell)
                ),
            }
        }
        let value = value(last).with_context(|| {
            format!("the value {} is neither an integer nor a winner", quoted(last))
        })?;
        let is_word = number(last).is_none();
        ensure!(
            self.values.is_empty() || is_word == self.has_words,
            "the values mix integers and winners"
        );
        self.has_words = is_word;
        self.values.push(value);
        Ok(())
    }

    /// An argument that never changes is left out.
    fn into_table(self, header: &[String], takes_winners: bool) -> Result<Table> {
        let header = if header.len() == self.arguments.len() + 1 { header } else { &[] };
        let varying = self.arguments.iter().enumerate().filter_map(|(at, column)| {
            let numbers = column.as_ref().ok()?;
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

fn number(cell: &str) -> Option<i64> {
    cell.parse().ok().or_else(|| {
        // `--excel` keeps a long number as text in this way.
        let text = fold(cell).replace('−', "-");
        let text =
            text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text);
        text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(|_| !has_odd_digits(cell))
    })
}

fn value(cell: &str) -> Option<i64> {
    number(cell).or_else(|| {
        let word = fold(cell);
        (WINNING.contains(&&*word) || OTHERWISE.contains(&&*word))
            .then(|| WINNING.contains(&&*word).into())
    })
}
