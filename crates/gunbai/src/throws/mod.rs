//! Names and hands from a CSV file, as people save or type it.

mod cell;
mod layout;

use anyhow::{Result, anyhow, ensure};
use gunbai_janken::Hands;

use self::cell::{excerpt, read_hand};
use self::layout::Layout;
use crate::output::grouped;
use crate::rows::{Row, Rows};

const MAX_PLAYERS: usize = 10_000_000;
const TOTAL_WORDS: [&str; 5] = ["total", "sum", "合計", "総計", "計"];

/// The players, in the file's order.
#[derive(Default)]
pub struct Throws {
    pub hands: Vec<u64>,
    /// Each guess about the file that its owner should know of.
    pub notes: Vec<String>,
    /// End to end, which spares a million small allocations.
    names: String,
    name_ends: Vec<usize>,
}

impl Throws {
    pub fn read(text: &str, hands: Hands) -> Result<Self> {
        let (layout, notes) = Layout::detect(text)?;
        let mut throws = Self { notes, ..Self::default() };
        let mut rows = Rows::new(text, layout.separator)?;
        while let Some(row) = rows.next()? {
            if layout.is_heading(row) {
                continue;
            }
            let at_line = |problem| anyhow!("line {}: {problem}", row.line(text));
            let (name, hand) = read_player(row, &layout, hands).map_err(at_line)?;
            if row.is_last(text) && throws.is_total(name, hand) {
                let line = row.line(text);
                throws.notes.push(format!("skipped line {line}, the sum of the hands above it"));
                continue;
            }
            let in_range = u64::try_from(hand).ok().filter(|&hand| hand < hands.count());
            let last = hands.count() - 1;
            let out_of_range = || at_line(format!("{hand} is not a hand: they are 0 to {last}"));
            throws.push(name, in_range.ok_or_else(out_of_range)?);
            ensure!(throws.hands.len() <= MAX_PLAYERS, "over {} players", grouped(MAX_PLAYERS));
        }
        ensure!(!throws.hands.is_empty(), "no players: each needs a row with a name and a hand");
        Ok(throws)
    }

    pub fn name(&self, player: usize) -> &str {
        let start = player.checked_sub(1).map_or(0, |previous| self.name_ends[previous]);
        &self.names[start..self.name_ends[player]]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.hands.len()).map(|player| self.name(player))
    }

    fn push(&mut self, name: &str, hand: u64) {
        self.names.push_str(name);
        self.name_ends.push(self.names.len());
        self.hands.push(hand);
    }

    /// Whether this is the sum that a spreadsheet's user puts under a column.
    fn is_total(&self, name: &str, value: u128) -> bool {
        self.hands.len() > 1
            && TOTAL_WORDS.iter().any(|word| name.eq_ignore_ascii_case(word))
            && self.hands.iter().map(|&hand| u128::from(hand)).sum::<u128>() == value
    }
}

fn read_player<'a>(row: &'a Row, layout: &Layout, hands: Hands) -> Result<(&'a str, u128), String> {
    let (name, hand) = (row.cell(layout.name), row.cell(layout.hand));
    if let Some(cell) = row.cells().find(|cell| layout.has_swallowed_rows(cell)) {
        return Err(format!(
            "{} runs on over other rows: is a quotation mark missing?",
            excerpt(cell)
        ));
    }
    if hand.is_empty() {
        return Err(format!("{} has no hand", excerpt(name)));
    }
    if name.is_empty() {
        return Err(format!("the hand {} has no name", excerpt(hand)));
    }
    let hand = read_hand(hand, hands, layout.separator)
        .map_err(|problem| format!("the hand {} {problem}", excerpt(hand)))?;
    if let Some(extra) = row.cells().skip(layout.width).find(|extra| cell::is_hand(extra)) {
        return Err(format!(
            "{} could be the hand too; add a header that calls two of the columns \"name\" and \
             \"hand\" (名前 and 手), or put quotation marks round a hand that holds separators",
            excerpt(extra)
        ));
    }
    Ok((name, hand))
}
