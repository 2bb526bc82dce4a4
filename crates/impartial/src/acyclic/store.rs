//! The values found so far: in pages where positions are dense, in a hash table where they are not.

use gunbai_game::hints::prefer_huge_pages;
use gunbai_game::{Budget, Limit};

use super::key::{Key, Run};
use super::map::Map;

pub const UNKNOWN: u32 = u32::MAX;
/// On the search's stack: meeting it again is a cycle.
pub const OPEN: u32 = u32::MAX - 1;
/// The game ends here with a win for the player to move, so nobody moves here by choice.
pub const WON: u32 = u32::MAX - 2;

const PAGE_BITS: u32 = 8;
const PAGE: usize = 1 << PAGE_BITS;
/// A table that gets this far takes a leap of address space, which huge pages can then fill.
const LEAP_FROM_CELLS: usize = 1 << 17;
const LEAP_CELLS: usize = 1 << 23;
const FIRST_REVIEW_BYTES: usize = 1 << 15;
/// Enough to estimate the pages that a layout needs to within about a third.
const SAMPLES: usize = 48;

/// Each reader remembers its last page, under a lane of its own.
#[derive(Clone, Copy)]
pub struct Lane(pub usize);
const LANES: usize = 16;

#[derive(Clone, Copy)]
struct Cursor<const N: usize> {
    page: Key<N>,
    offset: usize,
}

pub struct Store<const N: usize> {
    /// The integer along which a page runs; `None` while there are no pages.
    axis: Option<usize>,
    /// The bits of a key that pick a cell within its page.
    within: Key<N>,
    /// From a position to its value or, with pages, from a page's first position to its number.
    map: Map<N>,
    cells: Vec<u32>,
    cursors: [Cursor<N>; LANES],
    /// The layout is reconsidered whenever the memory has grown by half.
    review_at: usize,
    budget: Budget,
}

impl<const N: usize> Store<N> {
    pub fn new(budget: Budget) -> Self {
        Self::with_axis(None, budget)
    }

    fn with_axis(axis: Option<usize>, budget: Budget) -> Self {
        let within =
            Key(std::array::from_fn(|at| if Some(at) == axis { PAGE as i64 - 1 } else { 0 }));
        // No page starts at an odd position, so these cursors match nothing.
        let cursors = [Cursor { page: Key([1; N]), offset: 0 }; LANES];
        let (map, cells) = (Map::new(), Vec::new());
        Self { axis, within, map, cells, cursors, review_at: FIRST_REVIEW_BYTES, budget }
    }

    pub fn bytes(&self) -> usize {
        self.map.bytes() + 4 * self.cells.len()
    }

    #[inline(always)]
    pub fn get(&mut self, lane: Lane, key: Key<N>) -> u32 {
        if self.axis.is_none() {
            return self.map.get(key).unwrap_or(UNKNOWN);
        }
        self.cell(lane, key).map_or(UNKNOWN, |cell| self.cells[cell])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: Lane, key: Key<N>, value: u32) -> Result<(), Limit> {
        if self.axis.is_some()
            && let Some(cell) = self.cell(lane, key)
        {
            self.cells[cell] = value;
            return Ok(());
        }
        self.insert(key, value)
    }

    #[inline(always)]
    pub fn axis(&self) -> Option<usize> {
        self.axis
    }

    /// Worth calling only while there is no axis.
    #[inline(always)]
    pub fn prefetch(&self, key: Key<N>) {
        self.map.prefetch(key);
    }

    /// How many positions from the start of `run` have no value and lie side by side in one page,
    /// which is made if need be.
    pub fn unsolved_in_page(&mut self, run: Run<N>) -> Result<usize, Limit> {
        if run.count > 0 && self.stride(run).is_some() && self.cell(Lane(0), run.first).is_none() {
            self.insert(run.first, UNKNOWN)?;
        }
        let Some((step, cell)) =
            self.stride(run).and_then(|step| Some((step, self.cell(Lane(0), run.first)?)))
        else {
            return Ok(0);
        };
        let (start, is_unsolved) = (cell - cell % PAGE, |&&value: &&u32| value == UNKNOWN);
        let count = match step {
            1 if self.cells[cell..start + PAGE].iter().fold(UNKNOWN, |all, value| all & value)
                == UNKNOWN =>
            {
                start + PAGE - cell
            }
            1 => self.cells[cell..start + PAGE].iter().take_while(is_unsolved).count(),
            _ => self.cells[start..=cell].iter().rev().take_while(is_unsolved).count(),
        };
        Ok(run.count.min(count as u64) as usize)
    }

    /// Sets the values of positions that `unsolved_in_page` has counted.
    pub fn fill(&mut self, run: Run<N>, values: &[u32]) {
        match self.stride(run).and_then(|step| Some((step, self.cell(Lane(0), run.first)?))) {
            Some((1, cell)) => self.cells[cell..][..values.len()].copy_from_slice(values),
            Some((_, cell)) => self.cells[..=cell]
                .iter_mut()
                .rev()
                .zip(values)
                .for_each(|(cell, &value)| *cell = value),
            None => debug_assert!(values.is_empty()),
        }
    }

    /// 1 or -1, if `run` goes from cell to neighbouring cell.
    fn stride(&self, run: Run<N>) -> Option<i64> {
        self.axis
            .map(|axis| run.step.0[axis])
            .filter(|&step| step != 0 && run.step.distance(Key::ZERO) == 1)
    }

    /// Appends the values of `run` to `values`, up to the first that is not known.
    pub fn gather(&mut self, lane: Lane, mut run: Run<N>, values: &mut Vec<u32>) {
        let along_axis = self.stride(run);
        while run.count > 0 {
            let before = values.len();
            match along_axis.and_then(|step| Some((step, self.cell(lane, run.first)?))) {
                Some((1, cell)) => {
                    let count = run.count.min((PAGE - cell % PAGE) as u64) as usize;
                    values.extend_from_slice(&self.cells[cell..cell + count]);
                }
                Some((_, cell)) => {
                    let count = run.count.min((cell % PAGE + 1) as u64) as usize;
                    values.extend(self.cells[cell + 1 - count..=cell].iter().rev());
                }
                None => values.push(self.get(lane, run.first)),
            }
            let fresh = &values[before..];
            if fresh.iter().fold(false, |missing, &value| missing | (value >= OPEN)) {
                return values.truncate(before + fresh.iter().take_while(|&&v| v < OPEN).count());
            }
            run = run.skip(fresh.len() as u64);
        }
    }

    /// A key's page, and its cell there.
    #[inline(always)]
    fn split(&self, key: Key<N>) -> (Key<N>, usize) {
        let page = Key(std::array::from_fn(|at| key.0[at] & !self.within.0[at]));
        (page, (0..N).fold(0, |cell, at| cell | key.0[at] & self.within.0[at]) as usize)
    }

    #[inline(always)]
    fn cell(&mut self, Lane(lane): Lane, key: Key<N>) -> Option<usize> {
        let (page, cell) = self.split(key);
        let cursor = &self.cursors[lane % LANES];
        if cursor.page == page {
            return Some(cursor.offset + cell);
        }
        Some(self.turn_page(lane % LANES, key)? + cell)
    }

    #[inline(never)]
    fn turn_page(&mut self, lane: usize, key: Key<N>) -> Option<usize> {
        let (page, _) = self.split(key);
        // A sweep will want the next page too.
        self.map
            .prefetch(page.plus(self.within, 1).plus(Key(self.within.0.map(|bits| bits & 1)), 1));
        let offset = (self.map.get(page)? as usize) << PAGE_BITS;
        self.cursors[lane] = Cursor { page, offset };
        Some(offset)
    }

    /// Sets a value that has no page.
    #[inline(never)]
    fn insert(&mut self, key: Key<N>, value: u32) -> Result<(), Limit> {
        if self.axis.is_some() {
            let ((page, cell), start) = (self.split(key), self.cells.len());
            let number = u32::try_from(start >> PAGE_BITS).map_err(|_| Limit::States)?;
            if start == self.cells.capacity() {
                self.cells.reserve(if start < LEAP_FROM_CELLS { PAGE } else { LEAP_CELLS });
                prefer_huge_pages(&mut self.cells);
            }
            self.cells.resize(start + PAGE, UNKNOWN);
            self.cells[start + cell] = value;
            self.map.insert(page, number, &self.budget)?;
        } else {
            self.map.insert(key, value, &self.budget)?;
        }
        if self.bytes() >= self.review_at { self.review() } else { Ok(()) }
    }

    fn entries(&self) -> impl Iterator<Item = (Key<N>, u32)> {
        self.map.iter().flat_map(move |(key, stored)| {
            let (axis, values) = match self.axis {
                Some(axis) => (axis, &self.cells[(*stored as usize) << PAGE_BITS..][..PAGE]),
                None => (0, std::slice::from_ref(stored)),
            };
            let entry = move |(cell, &value): (usize, &u32)| {
                let mut key = key;
                key.0[axis] += cell as i64;
                (value != UNKNOWN).then_some((key, value))
            };
            values.iter().enumerate().filter_map(entry)
        })
    }

    /// Moves the values to the layout that holds them in the least memory, if that is much less.
    #[cold]
    fn review(&mut self) -> Result<(), Limit> {
        let count = match self.axis {
            Some(_) => {
                let stride = self.map.len().div_ceil(4 * SAMPLES);
                let sampled = self.cells.chunks(PAGE).step_by(stride).flatten();
                stride * sampled.filter(|&&value| value != UNKNOWN).count()
            }
            None => self.map.len(),
        };
        self.review_at = self.bytes() * 3 / 2;
        // Pages that are half full cannot be bettered by much.
        if self.axis.is_some() && 2 * count >= self.cells.len() {
            return Ok(());
        }
        let stride = count.div_ceil(SAMPLES).max(1);
        let samples: Vec<Key<N>> = self.entries().step_by(stride).map(|(key, _)| key).collect();
        let layouts = [None].into_iter().chain((0..N).map(Some));
        let costs = layouts.map(|axis| (self.bytes_each(axis, &samples), axis));
        let costs: Vec<(f64, Option<usize>)> = costs.collect();
        let &(least, axis) = costs.iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("a layout");
        if costs.iter().any(|&(cost, layout)| layout == self.axis && cost <= 1.5 * least) {
            return Ok(());
        }

        self.budget.make_room((least * count as f64) as usize)?;
        let mut moved = Self::with_axis(axis, self.budget.clone());
        moved.review_at = usize::MAX;
        self.entries().try_for_each(|(key, value)| moved.set(Lane(0), key, value))?;
        moved.review_at = FIRST_REVIEW_BYTES.max(moved.bytes() * 3 / 2);
        *self = moved;
        Ok(())
    }

    /// A layout's memory for each position: each sample pays its share of its page.
    fn bytes_each(&mut self, axis: Option<usize>, samples: &[Key<N>]) -> f64 {
        let entry = Map::<N>::ENTRY_BYTES;
        let Some(axis) = axis else { return entry };
        let mut share = |&sample: &Key<N>| {
            let is_known = |cell: &i64| {
                let mut key = sample;
                key.0[axis] = key.0[axis] & !(PAGE as i64 - 1) | cell;
                self.get(Lane(0), key) != UNKNOWN
            };
            (entry + 4.0 * PAGE as f64) / (0..PAGE as i64).filter(is_known).count() as f64
        };
        samples.iter().map(&mut share).sum::<f64>() / samples.len().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_follows_the_positions_and_loses_no_value() {
        let mut store = Store::<2>::new(Budget::default());
        let mut stored = Vec::new();
        let mut fill = |count: i64, key: fn(i64) -> [i64; 2]| {
            for index in 0..count {
                store.set(Lane(0), Key(key(index)), index as u32).unwrap();
                stored.push((Key(key(index)), index as u32));
            }
            assert!(stored.iter().all(|&(key, value)| store.get(Lane(1), key) == value));
            store.axis
        };
        assert_eq!(fill(3_000, |index| [0, index - 1000]), Some(1));
        assert_eq!(fill(200_000, |index| [index + 1, 7]), Some(0));
        assert_eq!(fill(100_000, |index| [-1000 * index - 1, 1000 * index]), None);
    }
}
