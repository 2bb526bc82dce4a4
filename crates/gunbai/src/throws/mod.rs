//! Names and hands from a CSV file, as people save or type it.

mod cell;
mod layout;
mod rows;

use anyhow::{Result, anyhow, ensure};
use gunbai_janken::Hands;

pub use self::cell::fold;
use self::cell::{excerpt, read_hand};
use self::layout::Layout;
use self::rows::{Row, Rows};
use crate::output::grouped;

const MAX_PLAYERS: usize = 10_000_000;
const TOTAL_WORDS: [&str; 5] = ["total", "sum", "合計", "総計", "計"];

/// The players, in the file's order.
#[derive(Default)]
pub struct Throws {
    pub hands: Vec<u64>,
    /// Each row that might have been a player and was passed over, with the reason.
    pub skipped: Vec<String>,
    /// End to end, which spares a million small allocations.
    names: String,
    name_ends: Vec<usize>,
}

impl Throws {
    pub fn read(text: &str, hands: Hands) -> Result<Self> {
        let (layout, skipped) = Layout::detect(text)?;
        let mut throws = Self { skipped, ..Self::default() };
        let mut rows = Rows::new(text, layout.separator);
        let mut total = None;
        while let Some(row) = rows.next()? {
            if layout.is_heading(row) {
                continue;
            }
            let at_line = |problem| anyhow!("line {}: {problem}", row.line(text));
            let (name, hand) = read_player(row, &layout, hands).map_err(at_line)?;
            if total.is_none() && throws.is_total(name, hand) {
                total = Some(format!("line {} is the sum of the hands above it", row.line(text)));
                continue;
            }
            let in_range = u64::try_from(hand).ok().filter(|&hand| hand < hands.count());
            let last = hands.count() - 1;
            let out_of_range = || at_line(format!("{hand} is not a hand: they are 0 to {last}"));
            throws.push(name, in_range.ok_or_else(out_of_range)?);
            ensure!(throws.hands.len() <= MAX_PLAYERS, "over {} players", grouped(MAX_PLAYERS));
        }
        ensure!(!throws.hands.is_empty(), "no players: each needs a row with a name and a hand");
        throws.skipped.extend(total);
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
        return Err(format!("the quotation mark before {} is not closed", excerpt(cell)));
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
            "{} could be the hand too, or part of it; put quotation marks round a hand that holds \
             separators, or add a header that calls the two columns \"name\" and \"hand\"",
            excerpt(extra)
        ));
    }
    Ok((name, hand))
}
