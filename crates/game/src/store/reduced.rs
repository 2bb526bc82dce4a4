//! A store for positions in which some integers follow from the others, as a running total does, or the
//! player to move. Such positions look sparse, and are dense without those integers.
//!
//! Which they are is a guess, from the first positions. Each cell has a witness of their values, and a
//! position that differs from its cell's is stored whole. So a wrong guess costs only time.

use hashbrown::HashSet;

use super::census::pages_along_each_axis;
use super::{Key, OPEN, PAGE, Reader, Store, UNKNOWN};
use crate::{Budget, Limit};

const WATCHED_POSITIONS: usize = 1 << 16;
/// Pages are worth having if one cell in so many is used.
const SPARSEST: usize = 8;

pub struct ReducedStore<const N: usize> {
    whole: Store<N>,
    reduction: Option<Box<Reduction<N>>>,
    /// The first positions to be solved, in order. `None` once there have been enough.
    watched: Option<Vec<Key<N>>>,
}

struct Reduction<const N: usize> {
    /// All ones in each integer that does not follow from the others.
    free: Key<N>,
    values: Store<N>,
    /// For each of the other integers, its place and its value in each cell.
    witnesses: Vec<(usize, Store<N>)>,
}

impl<const N: usize> ReducedStore<N> {
    pub fn new(budget: Budget) -> Self {
        Self { whole: Store::new(budget), reduction: None, watched: Some(Vec::new()) }
    }

    #[inline(always)]
    pub fn get(&mut self, reader: Reader, key: Key<N>) -> u32 {
        if let Some(reduction) = &mut self.reduction
            && let Some(word) = reduction.get(reader, key.spilled())
        {
            return word;
        }
        self.whole.get(reader, key)
    }

    /// A position is solved once: its last word is the first that is not [`OPEN`].
    #[inline(always)]
    pub fn set(&mut self, key: Key<N>, word: u32) -> Result<(), Limit> {
        if self.watched.is_some() && word != OPEN {
            self.watch(key.spilled())?;
        }
        if let Some(reduction) = &mut self.reduction
            && reduction.set(key.spilled(), word)?
        {
            return Ok(());
        }
        self.whole.set(Reader(0), key, word)
    }

    #[inline(never)]
    fn watch(&mut self, key: Key<N>) -> Result<(), Limit> {
        self.watched.iter_mut().for_each(|keys| keys.push(key));
        let Some(keys) = self.watched.take_if(|keys| keys.len() == WATCHED_POSITIONS) else {
            return Ok(());
        };
        let free = free_integers(&keys);
        let (axis, budget) = (swept_axis(&keys, free), self.whole.budget.clone());
        if free == Key([-1; N]) {
            return axis.map_or(Ok(()), |axis| self.whole.prefer(axis));
        }
        let store = || Store { preferred: axis, ..Store::with_axis(axis, budget.clone()) };
        let witnesses = (0..N).filter(|&at| free.0[at] == 0).map(|at| (at, store())).collect();
        self.reduction = Some(Box::new(Reduction { free, values: store(), witnesses }));
        let earlier = std::mem::replace(&mut self.whole, Store::new(budget));
        // The solved ones go first, so that they have their cells in every run.
        let open = earlier.entries().filter(|&(_, word)| word == OPEN);
        let solved = earlier.entries().filter(|&(_, word)| word != OPEN);
        solved.chain(open).try_for_each(|(key, word)| self.set(key, word))
    }
}

impl<const N: usize> Reduction<N> {
    /// `None` if the position is one to be stored whole.
    #[inline(never)]
    fn get(&mut self, reader: Reader, key: Key<N>) -> Option<u32> {
        let cell = key.masked(self.free);
        for (at, witnesses) in &mut self.witnesses {
            let own = witness(key.0[*at])?;
            match witnesses.get(reader, cell) {
                stored if stored == own => {}
                UNKNOWN => return self.fits(key).then_some(UNKNOWN),
                _ => return None,
            }
        }
        Some(self.values.get(reader, cell))
    }

    /// False if the position is one to be stored whole.
    #[inline(never)]
    fn set(&mut self, key: Key<N>, word: u32) -> Result<bool, Limit> {
        let (cell, Some(earlier)) = (key.masked(self.free), self.get(Reader(0), key)) else {
            return Ok(false);
        };
        if earlier == UNKNOWN {
            for (at, witnesses) in &mut self.witnesses {
                witnesses.set(Reader(0), cell, witness(key.0[*at]).expect("it fits"))?;
            }
        }
        self.values.set(Reader(0), cell, word).map(|()| true)
    }

    fn fits(&self, key: Key<N>) -> bool {
        self.witnesses.iter().all(|&(at, _)| witness(key.0[at]).is_some())
    }
}

/// Small negative integers fit too.
#[inline(always)]
fn witness(integer: i64) -> Option<u32> {
    u32::try_from(integer.wrapping_add(1 << 30)).ok().filter(|&word| word != UNKNOWN)
}

/// Leaves out integers for as long as the positions stay distinct, and fill far fewer pages.
fn free_integers<const N: usize>(keys: &[Key<N>]) -> Key<N> {
    let pages = |free: Key<N>| {
        let cells = keys.iter().map(|key| key.masked(free));
        pages_along_each_axis(cells, keys.len(), PAGE).into_iter().min().expect("it has an axis")
    };
    let are_distinct = |free: Key<N>| {
        let mut cells = HashSet::new();
        keys.iter().all(|key| cells.insert(key.masked(free)))
    };
    let varies = |&at: &usize| keys.iter().any(|key| key.0[at] != keys[0].0[at]);
    let (whole, mut free) = (Key([-1; N]), Key([-1; N]));
    let mut fewest = pages(whole);
    // Pages that are half full cannot be bettered by much.
    while fewest * PAGE > 2 * keys.len() {
        let without = |at| Key(std::array::from_fn(|own| if own == at { 0 } else { free.0[own] }));
        let fewer = (0..N).filter(|&at| free.0[at] != 0).filter(varies).map(without);
        let best = fewer.filter(|&free| are_distinct(free)).map(|free| (pages(free), free));
        match best.min_by_key(|&(pages, _)| pages) {
            Some(best) if 3 * best.0 < 2 * fewest => (fewest, free) = best,
            _ => break,
        }
    }
    if fewest * PAGE <= SPARSEST * keys.len() { free } else { whole }
}

/// The integer along which most steps go. Pages are quick only if the search runs along them.
fn swept_axis<const N: usize>(keys: &[Key<N>], free: Key<N>) -> Option<usize> {
    let mut steps = [0; N];
    for pair in keys.windows(2) {
        let (from, to) = (pair[0].masked(free), pair[1].masked(free));
        if from.distance(to) == 1 {
            (0..N).for_each(|at| steps[at] += usize::from(from.0[at] != to.0[at]));
        }
    }
    steps.into_iter().position(|count| 2 * count > keys.len())
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn integers_that_follow_are_left_out_and_a_wrong_guess_loses_nothing() {
        let usual = |index: i64| {
            let (row, column) = (index / 500, index % 500);
            Key([(row + column) % 2, row, column, index * index % 100_003 - 9])
        };
        // Later positions share a cell with others, or have an integer that is too large for a witness.
        let odd = |index: i64| match index % 3 {
            0 => usual(index).plus(Key([1, 0, 0, 0]), 1),
            1 => usual(index).plus(Key([0, 0, 0, 1]), index % 5 - 2),
            _ => usual(index).plus(Key([0, 0, 0, 1]), 1 << 32),
        };
        let keys = (0..70_000).map(usual).chain((69_000..72_000).map(odd));
        let (mut store, mut model) = (ReducedStore::new(Budget::default()), HashMap::new());
        for key in [odd(3), usual(71_000)] {
            store.set(key, OPEN).unwrap();
            model.insert(key, OPEN);
        }
        for (key, word) in keys.chain((70_000..72_000).map(usual)).zip(0..) {
            assert_eq!(store.get(Reader(1), key), model.insert(key, word).unwrap_or(UNKNOWN));
            store.set(key, word).unwrap();
        }
        assert!(model.iter().all(|(&key, &word)| store.get(Reader(2), key) == word));
        assert_eq!(store.reduction.unwrap().free, Key([0, -1, -1, 0]));
    }
}
