//! Numbering positions from 0: in a box while they fill enough of one, and otherwise by a hash table.

use gunbai_game::{Budget, Interner, Limit};

/// A box may have this many cells however empty it is, and otherwise so many for each position.
const SMALL_BOX: u128 = 1 << 21;
const CELLS_A_POSITION: u128 = 16;
/// What finding a position costs the budget, in either place.
const LOOKUP_STEPS: u64 = 60;

/// The least value of one integer of a position, and how many it may take.
#[derive(Clone, Copy)]
struct Side {
    low: i64,
    size: u64,
}

enum Index {
    /// A cell holds one more than its position's number.
    Box(Vec<Side>, Vec<u32>),
    /// It is reconsidered at this count.
    Hashed(Interner, usize),
}

pub struct Numbering {
    pub width: usize,
    /// End to end, while they are in a box.
    positions: Vec<i64>,
    index: Index,
}

impl Numbering {
    pub fn new(width: usize) -> Self {
        Self { width, positions: Vec::new(), index: Index::Hashed(Interner::default(), 1 << 10) }
    }

    fn count(&self) -> usize {
        match &self.index {
            Index::Box(..) => self.positions.len() / self.width,
            Index::Hashed(interner, _) => interner.count(),
        }
    }

    pub fn position(&self, number: usize) -> &[i64] {
        match &self.index {
            Index::Box(..) => &self.positions[number * self.width..][..self.width],
            Index::Hashed(interner, _) => interner.list(number),
        }
    }

    #[inline]
    pub fn find(&self, position: &[i64]) -> Option<usize> {
        match &self.index {
            Index::Box(sides, cells) => (cells[cell(sides, position)?] as usize).checked_sub(1),
            Index::Hashed(interner, _) => interner.find(position),
        }
    }

    /// The number of `position`, which is the next one if the position is new.
    #[inline]
    pub fn number(&mut self, position: &[i64], budget: &Budget) -> Result<usize, Limit> {
        match &mut self.index {
            Index::Box(sides, cells) if let Some(at) = cell(sides, position) => {
                budget.spend(LOOKUP_STEPS);
                if cells[at] == 0 {
                    cells[at] = u32::try_from(self.positions.len() / self.width + 1)
                        .map_err(|_| Limit::States)?;
                    self.positions.extend_from_slice(position);
                }
                Ok(cells[at] as usize - 1)
            }
            Index::Hashed(interner, review) if interner.count() < *review => {
                interner.number(position, budget)
            }
            _ => self.rebuild(position, budget),
        }
    }

    #[cold]
    fn rebuild(&mut self, position: &[i64], budget: &Budget) -> Result<usize, Limit> {
        let count = self.count();
        let side = |at: usize| {
            let ints = (0..count).map(|number| self.position(number)[at]);
            let (low, high) = ints.fold((position[at], position[at]), |(low, high), int| {
                (low.min(int), high.max(int))
            });
            // Room to spare makes the next move come only after the box has grown by a factor.
            let spare = high.abs_diff(low) / 4;
            let low = low.saturating_sub_unsigned(spare).max(if low < 0 { i64::MIN } else { 0 });
            Side { low, size: high.saturating_add_unsigned(spare).abs_diff(low).saturating_add(1) }
        };
        let sides: Vec<Side> = (0..self.width).map(side).collect();
        let size = sides.iter().fold(1, |size: u128, side| size.saturating_mul(side.size.into()));
        let index = match &mut self.index {
            _ if size <= SMALL_BOX.max(CELLS_A_POSITION * count as u128) => {
                budget.make_room(usize::try_from(4 * size).unwrap_or(usize::MAX))?;
                Index::Box(sides, vec![0; size as usize])
            }
            Index::Hashed(interner, review) => {
                *review *= 2;
                return interner.number(position, budget);
            }
            Index::Box(..) => Index::Hashed(Interner::default(), 2 * count + 2),
        };
        let mut rebuilt = Self { width: self.width, positions: Vec::new(), index };
        (0..count)
            .try_for_each(|number| rebuilt.number(self.position(number), budget).map(drop))?;
        *self = rebuilt;
        self.number(position, budget)
    }
}

#[inline]
fn cell(sides: &[Side], position: &[i64]) -> Option<usize> {
    sides.iter().zip(position).try_fold(0, |cell, (side, int)| {
        let index = int.wrapping_sub(side.low) as u64;
        (index < side.size).then(|| cell * side.size as usize + index as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_stay_as_the_index_changes() {
        let (mut numbering, mut naive, budget) =
            (Numbering::new(2), Interner::default(), Budget::default());
        let mut fill = |count: i64, position: fn(i64) -> [i64; 2]| {
            for position in (0..count).chain(0..count).map(position) {
                assert_eq!(numbering.number(&position, &budget), naive.number(&position, &budget));
                assert_eq!(numbering.position(numbering.find(&position).unwrap()), position);
            }
            matches!(numbering.index, Index::Box(..))
        };
        assert!(fill(5000, |index| [index / 70 - 9, index % 70]));
        assert!(!fill(10, |index| [i64::MAX - index, i64::MIN]));
    }
}
