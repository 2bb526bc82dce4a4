//! Working out from a file's first rows where its names and hands are.

use anyhow::{Result, bail};

use super::cell::{excerpt, is_hand};
use crate::rows::{Row, Rows};
use crate::typed::fold;

/// On equal evidence the earlier wins: a comma is the likeliest to stand inside a cell.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
const SAMPLE_ROWS: usize = 100;

// Where several headings fit, the earlier word wins.
const NAME_WORDS: &str = "name names fullname playername yourname 名前 お名前 氏名 なまえ \
    プレイヤー名 参加者名 player players participant nickname username student member user person \
    who プレイヤー プレーヤー 参加者 ニックネーム ユーザー名 生徒 メンバー 名";
const HAND_WORDS: &str = "hand hands yourhand 手 出した手 出す手 出し手 じゃんけんの手 ハンド て \
    throw move choice pick";

pub struct Layout {
    pub separator: u8,
    pub name: usize,
    pub hand: usize,
    /// How many columns the table has; anything to their right is a stray.
    pub width: usize,
    /// The offset of the first row that may be a player.
    start: usize,
    header: Option<Row>,
}

/// The first rows, read with one separator.
struct Sample {
    separator: u8,
    rows: Vec<Row>,
}

impl Layout {
    /// Also gives a note on each guess that could be wrong.
    pub fn detect(text: &str) -> Result<(Self, Vec<String>)> {
        let samples = SEPARATORS.iter().rev().map(|&separator| Sample::read(text, separator));
        let samples = samples.collect::<Result<Vec<_>>>()?;
        let sample = samples.iter().max_by_key(|sample| sample.evidence()).expect("three samples");
        let (layout, place) = match sample.header() {
            Some(header) => (Self::under(header, sample.separator, text)?, "above the header"),
            None => (Self::headless(sample, text)?, "as a title, since it has no hand"),
        };
        let could_play = |row: &&Row| layout.header.is_none() || is_hand(row.cell(layout.hand));
        let mut skipped =
            sample.rows.iter().filter(|row| row.offset < layout.start).filter(could_play);
        let mut notes = Vec::new();
        if let Some(first) = skipped.next() {
            let more = Some(skipped.count()).filter(|&more| more > 0);
            let more = more.map_or(String::new(), |more| format!(", and {more} more like it"));
            notes.push(format!("skipped line {} {place}{more}", first.line(text)));
        }
        if let Some(header) = &layout.header
            && columns_called(header, HAND_WORDS).is_empty()
        {
            let column = excerpt(header.cell(layout.hand));
            notes
                .push(format!("no column is called \"hand\", so {column} was taken for the hands"));
        }
        Ok((layout, notes))
    }

    /// Whether `row` is above the table, or is its header, perhaps repeated where files were joined.
    pub fn is_heading(&self, row: &Row) -> bool {
        let repeats =
            |header: &Row| [self.hand, self.name].iter().all(|&c| row.cell(c) == header.cell(c));
        row.offset < self.start || self.header.as_ref().is_some_and(repeats)
    }

    /// Whether `cell` runs on over what look like further rows.
    pub fn has_swallowed_rows(&self, cell: &str) -> bool {
        let is_row = |line: &str| {
            let cells: Vec<&str> = line.split(char::from(self.separator)).collect();
            cells.len() >= self.width && is_hand(cells[self.hand])
        };
        cell.contains(['\n', '\r']) && cell.split(['\n', '\r']).any(is_row)
    }

    fn under(header: &Row, separator: u8, text: &str) -> Result<Self> {
        let filled = header.filled();
        let (names, hands) =
            (columns_called(header, NAME_WORDS), columns_called(header, HAND_WORDS));
        let (name, hand) = match (&names[..], &hands[..], &filled[..]) {
            (&[name], &[hand], _) => (name, hand),
            (&[name], [], &[a, b]) => (name, a + b - name),
            ([], &[hand], &[a, b]) => (a + b - hand, hand),
            _ => bail!(
                "line {}: the header must call exactly one column \"name\" (or 名前) and one \
                 \"hand\" (or 手)",
                header.line(text)
            ),
        };
        let width = filled.last().map_or(0, |last| last + 1);
        Ok(Self {
            separator,
            name,
            hand,
            width,
            start: header.offset,
            header: Some(header.clone()),
        })
    }

    fn headless(Sample { separator, rows }: &Sample, text: &str) -> Result<Self> {
        let Some(first) = rows.iter().position(|row| row.filled().len() > 1) else {
            bail!(
                "no players: each needs a name and a hand, with a comma, semicolon or tab between"
            );
        };
        let (titles, table) = rows.split_at(first);
        let filled = table[0].filled();
        let (left, right) = (filled[0], filled[1]);
        let has_hands = |column| table.iter().any(|row| is_hand(row.cell(column)));
        let (name, hand) =
            if has_hands(left) && !has_hands(right) { (right, left) } else { (left, right) };

        if let Some(title) = titles.last()
            && title.cells().count() > right
            && !title.cell(name).is_empty()
            && title.line(text) + 1 == table[0].line(text)
        {
            bail!(
                "line {}: {} has no hand; if it is a title, put an empty row or the header \
                 \"name,hand\" under it",
                title.line(text),
                excerpt(title.cell(name))
            );
        }
        if !table[0].cells().any(is_hand) {
            bail!(
                "line {}: the hand {} is not a number; if this line is a header, call its columns \
                 \"name\" and \"hand\"",
                table[0].line(text),
                excerpt(table[0].cell(hand))
            );
        }
        let start = titles.iter().find(|row| is_hand(row.cell(hand))).unwrap_or(&table[0]).offset;
        Ok(Self { separator: *separator, name, hand, width: right + 1, start, header: None })
    }
}

impl Sample {
    fn read(text: &str, separator: u8) -> Result<Self> {
        let (mut reader, mut rows) = (Rows::new(text, separator)?, Vec::new());
        while rows.len() < SAMPLE_ROWS
            && let Some(row) = reader.next()?
        {
            rows.push(row.clone());
        }
        Ok(Self { separator, rows })
    }

    /// How well this separator explains the rows; greater is better.
    fn evidence(&self) -> (bool, usize, usize) {
        let split = || self.rows.iter().filter(|row| row.filled().len() > 1);
        let players = split().filter(|row| row.cells().any(is_hand)).count();
        (self.header().is_some(), players, split().count())
    }

    /// A row that names both columns or, above the first player, the last that names either.
    fn header(&self) -> Option<&Row> {
        let named = |row: &Row| {
            [NAME_WORDS, HAND_WORDS].iter().filter(|w| !columns_called(row, w).is_empty()).count()
        };
        let split = || self.rows.iter().filter(|row| row.filled().len() > 1);
        let above_players = split().take_while(|row| !row.cells().any(is_hand));
        split()
            .find(|row| named(row) == 2)
            .or_else(|| above_players.last().filter(|row| named(row) == 1))
    }
}

/// The columns headed by the first of `words` that heads any.
fn columns_called(row: &Row, words: &str) -> Vec<usize> {
    // "Hand (0-30)", "player_name" and "名前*" are all headings.
    let word = |cell: &str| -> String {
        let before_remark = fold(cell).split(['(', '[']).next().unwrap_or_default().to_owned();
        before_remark.chars().filter(|c| c.is_alphanumeric()).collect()
    };
    let headings: Vec<String> = row.cells().map(word).collect();
    let called = |word| (0..headings.len()).filter(|&column| headings[column] == word).collect();
    words.split(' ').map(called).find(|columns: &Vec<_>| !columns.is_empty()).unwrap_or_default()
}
