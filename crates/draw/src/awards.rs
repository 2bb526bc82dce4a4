//! Who holds each prize of a round, once its tie-breaks and absences are counted.
//!
//! Whatever happened, nobody absent holds a prize, nobody holds two, no prize has two holders, and
//! no prize is left while someone present has none.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::prize::Prize;

/// What becomes of an absent winner's prize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    /// It goes to the first reserve, and no other prize changes hands. On their return they take it
    /// back if its holder ranks below them.
    Replace,
    /// Everyone below moves up one, and down again on their return.
    #[default]
    MoveUp,
}

/// A row of an order. Places count from 1, and are shared as in 1, 2, 2, 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Whose row it is.
    pub seat: usize,
    /// Its place.
    pub place: usize,
}

/// A finished replay of one shared place.
#[derive(Clone, Debug)]
pub struct TieBreak {
    /// As drawn.
    pub place: usize,
    /// Those who played it, by their seats in the round and their places in the tie-break.
    pub order: Vec<Standing>,
}

/// The host's word that a seat's holder is absent, or is back.
#[derive(Clone, Copy, Debug)]
pub struct Attendance {
    /// The seat.
    pub seat: usize,
    /// False if they are back.
    pub is_absent: bool,
}

/// What a seat is left with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// One prize.
    Prize {
        /// An index into the round's prizes.
        kind: usize,
        /// Whether it would have another prize, or none, with everyone present.
        passed_down: bool,
    },
    /// From 1.
    Reserve(usize),
    /// Nothing, since its holder is absent.
    Absent,
}

/// Who holds each prize of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Awards {
    /// With the tie-breaks applied.
    pub order: Vec<Standing>,
    /// By seat.
    pub fates: Vec<Fate>,
    /// The seats that hold prizes, from the best prize down.
    pub holders: Vec<usize>,
}

/// `drawn` has each of the seats from 0 to n - 1 once. It takes O((n + r) log n) for r remarks.
pub fn awards(
    drawn: &[Standing],
    prizes: &[Prize],
    tie_breaks: &[TieBreak],
    remarks: &[Attendance],
    rule: Absence,
) -> Awards {
    let mut order = drawn.to_vec();
    tie_breaks.iter().for_each(|tie_break| reorder(drawn, &mut order, tie_break));
    let mut row_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(row, standing)| row_of[standing.seat] = row);
    // No more prizes than seats can be in use at once.
    let copies = |(kind, prize): (usize, &Prize)| (0..prize.count).map(move |_| kind);
    let kinds: Vec<usize> = prizes.iter().enumerate().flat_map(copies).take(order.len()).collect();

    let mut shelf = Shelf::new(order.len(), kinds.len());
    remarks.iter().for_each(|remark| shelf.mark(row_of[remark.seat], remark.is_absent));
    let present = || (0..order.len()).filter(|row| !shelf.absent.contains_key(row));
    let holders: Vec<(usize, usize)> = match rule {
        Absence::Replace => shelf.held().collect(),
        Absence::MoveUp => (0..kinds.len()).zip(present()).collect(),
    };

    let mut fates = vec![Fate::Absent; order.len()];
    for &(prize, row) in &holders {
        let kind = kinds[prize];
        let as_drawn = kinds.get(row).map(|&drawn| &prizes[drawn].label);
        fates[order[row].seat] =
            Fate::Prize { kind, passed_down: as_drawn != Some(&prizes[kind].label) };
    }
    let mut reserves = 0;
    for seat in present().map(|row| order[row].seat) {
        if fates[seat] == Fate::Absent {
            reserves += 1;
            fates[seat] = Fate::Reserve(reserves);
        }
    }
    let holders = holders.iter().map(|&(_, row)| order[row].seat).collect();
    Awards { order, fates, holders }
}

/// Whoever did not play goes last among those who shared the place, in the order that they had.
fn reorder(
    drawn: &[Standing],
    order: &mut [Standing],
    TieBreak { place, order: played }: &TieBreak,
) {
    let start = drawn.partition_point(|standing| standing.place < *place);
    let sharing = &mut order[start..drawn.partition_point(|standing| standing.place <= *place)];
    let results: HashMap<usize, (usize, usize)> = played
        .iter()
        .enumerate()
        .map(|(row, standing)| (standing.seat, (standing.place, row)))
        .collect();
    let result = |seat: usize| results.get(&seat).copied().unwrap_or((usize::MAX, 0));
    sharing.sort_by_key(|standing| result(standing.seat));
    let mut next_place = start + 1;
    for level in sharing.chunk_by_mut(|a, b| result(a.seat).0 == result(b.seat).0) {
        level.iter_mut().for_each(|standing| standing.place = next_place);
        next_place += level.len();
    }
}

/// The prizes under [`Absence::Replace`]. People are rows of the order, and prizes count from the best.
struct Shelf {
    holders: Vec<Option<usize>>,
    prize_of: Vec<Option<usize>>,
    vacant: BTreeSet<usize>,
    reserves: BTreeSet<usize>,
    /// With the prize that each gave up.
    absent: HashMap<usize, Option<usize>>,
}

impl Shelf {
    fn new(rows: usize, prizes: usize) -> Self {
        Self {
            holders: (0..prizes).map(Some).collect(),
            prize_of: (0..rows).map(|row| (row < prizes).then_some(row)).collect(),
            vacant: BTreeSet::new(),
            reserves: (prizes..rows).collect(),
            absent: HashMap::new(),
        }
    }

    fn mark(&mut self, row: usize, is_absent: bool) {
        if is_absent && !self.absent.contains_key(&row) {
            let prize = self.release(row);
            self.reserves.remove(&row);
            self.absent.insert(row, prize);
        } else if !is_absent && let Some(given_up) = self.absent.remove(&row) {
            self.reserves.insert(row);
            if let Some(prize) =
                given_up.filter(|&prize| self.holders[prize].is_none_or(|holder| holder > row))
            {
                self.holders[prize].map(|holder| self.release(holder));
                self.give(prize, row);
            }
        }
        while let (Some(&prize), Some(&reserve)) = (self.vacant.first(), self.reserves.first()) {
            self.give(prize, reserve);
        }
    }

    /// Makes `row` a reserve, and gives the prize that it had.
    fn release(&mut self, row: usize) -> Option<usize> {
        let prize = self.prize_of[row].take()?;
        self.holders[prize] = None;
        self.vacant.insert(prize);
        self.reserves.insert(row);
        Some(prize)
    }

    fn give(&mut self, prize: usize, row: usize) {
        self.vacant.remove(&prize);
        self.reserves.remove(&row);
        (self.holders[prize], self.prize_of[row]) = (Some(row), Some(prize));
    }

    /// Each prize that has a holder, and that holder.
    fn held(&self) -> impl Iterator<Item = (usize, usize)> {
        self.holders.iter().enumerate().filter_map(|(prize, &row)| Some((prize, row?)))
    }
}
