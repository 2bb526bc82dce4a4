//! A word for each position that has been solved: in pages where positions are dense, in a hash table where they are not.

mod census;
mod key;
mod map;

use crate::hints::FetchedVec;
use crate::{Budget, Limit};

use self::census::Sieve;
pub use self::key::{Key, Run};
use self::map::Map;

pub const UNKNOWN: u32 = u32::MAX;
/// On the search's stack: meeting it again is a cycle.
pub const OPEN: u32 = u32::MAX - 1;
/// The game ends here with a win for the player to move, so nobody moves here by choice.
pub const WON: u32 = u32::MAX - 2;

const PAGE_BITS: u32 = 8;
const PAGE: usize = 1 << PAGE_BITS;
/// A table of this size reserves much address space at once, so that huge pages can fill it.
const LARGE_TABLE_CELLS: usize = 1 << 17;
const RESERVED_CELLS: usize = 1 << 23;
/// Memory is fetched ahead in pieces of this size.
const FETCHED_CELLS: usize = 1 << 20;
const FIRST_REVIEW_BYTES: usize = 1 << 15;
/// Enough pages to tell how full they all are.
const SAMPLED_PAGES: usize = 192;

/// The number of a cursor. Each remembers the page that it last read, since a sweep stays on it.
#[derive(Clone, Copy)]
pub struct Reader(pub usize);
const READERS: usize = 16;
/// What it costs to find a page that is not a recent one, which mostly misses the cache.
const PAGE_STEPS: u64 = 60;
/// And what it costs, for each position, to reconsider the layout.
const REVIEW_STEPS: u64 = 50;
const RECENT_BITS: u32 = 9;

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
    cells: FetchedVec<u32>,
    cursors: [Cursor<N>; READERS],
    /// The pages that were last turned to, by a quick hash. It is empty while there are no pages.
    recent: Vec<Cursor<N>>,
    /// The layout is reconsidered whenever the memory has grown by half.
    review_at: usize,
    pub budget: Budget,
}

impl<const N: usize> Store<N> {
    pub fn new(budget: Budget) -> Self {
        Self::with_axis(None, budget)
    }

    fn with_axis(axis: Option<usize>, budget: Budget) -> Self {
        let within = Key::from_fn(|at| if Some(at) == axis { PAGE as i64 - 1 } else { 0 });
        // No page starts at an odd position, so these cursors match nothing.
        let cursors = [Cursor { page: Key([1; N]), offset: 0 }; READERS];
        let (map, cells) = (Map::new(), FetchedVec::default());
        Self {
            axis,
            within,
            map,
            cells,
            cursors,
            recent: vec![cursors[0]; axis.map_or(0, |_| 1 << RECENT_BITS)],
            review_at: FIRST_REVIEW_BYTES,

            budget,
        }
    }

    pub fn bytes(&self) -> usize {
        self.map.bytes() + 4 * self.cells.len()
    }

    #[inline(always)]
    pub fn get(&mut self, reader: Reader, key: Key<N>) -> u32 {
        if self.axis.is_none() {
            return self.map.get(key).unwrap_or(UNKNOWN);
        }
        self.cell(reader, key).map_or(UNKNOWN, |cell| self.cells[cell])
    }

    #[inline(always)]
    pub fn set(&mut self, reader: Reader, key: Key<N>, value: u32) -> Result<(), Limit> {
        if self.axis.is_some()
            && let Some(cell) = self.cell(reader, key)
        {
            self.cells[cell] = value;
            return Ok(());
        }
        self.insert(key.spilled(), value)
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
        if run.count > 0 && self.stride(run).is_some() && self.cell(Reader(0), run.first).is_none()
        {
            self.insert(run.first, UNKNOWN)?;
        }
        let Some((step, cell)) =
            self.stride(run).and_then(|step| Some((step, self.cell(Reader(0), run.first)?)))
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
        match self.stride(run).and_then(|step| Some((step, self.cell(Reader(0), run.first)?))) {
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
    pub fn gather(&mut self, reader: Reader, mut run: Run<N>, values: &mut Vec<u32>) {
        let Some(step) = self.stride(run) else {
            while run.count > 0
                && let value @ ..OPEN = self.get(reader, run.first)
            {
                values.push(value);
                run = run.skip(1);
            }
            return;
        };
        while run.count > 0
            && let Some(cell) = self.cell(reader, run.first)
        {
            let before = values.len();
            if step == 1 {
                let count = run.count.min((PAGE - cell % PAGE) as u64) as usize;
                values.extend_from_slice(&self.cells[cell..cell + count]);
            } else {
                let count = run.count.min((cell % PAGE + 1) as u64) as usize;
                values.extend(self.cells[cell + 1 - count..=cell].iter().rev());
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
        let page = Key::from_fn(|at| key.0[at] & !self.within.0[at]);
        (page, (0..N).fold(0, |cell, at| cell | key.0[at] & self.within.0[at]) as usize)
    }

    #[inline(always)]
    fn cell(&mut self, Reader(reader): Reader, key: Key<N>) -> Option<usize> {
        let (page, cell) = self.split(key);
        let cursor = &self.cursors[reader % READERS];
        if cursor.page == page {
            return Some(cursor.offset + cell);
        }
        Some(self.turn_page(reader % READERS, key.spilled())? + cell)
    }

    #[inline(never)]
    fn turn_page(&mut self, reader: usize, key: Key<N>) -> Option<usize> {
        let (page, _) = self.split(key);
        let slot = page.quick_hash(0) as usize >> (u32::BITS - RECENT_BITS);
        if self.recent[slot].page == page {
            self.cursors[reader] = self.recent[slot];
            return Some(self.recent[slot].offset);
        }
        self.budget.spend(PAGE_STEPS);
        // A sweep will want the next page too.
        self.map.prefetch(page.plus(Key::from_fn(|at| self.within.0[at] & 1), PAGE as i64));
        let offset = (self.map.get(page)? as usize) << PAGE_BITS;
        self.cursors[reader] = Cursor { page, offset };
        self.recent[slot] = Cursor { page, offset };
        Some(offset)
    }

    /// Sets a value that has no page.
    #[inline(never)]
    fn insert(&mut self, key: Key<N>, value: u32) -> Result<(), Limit> {
        if self.axis.is_some() {
            let ((page, cell), start) = (self.split(key), self.cells.len());
            let number = u32::try_from(start >> PAGE_BITS).map_err(|_| Limit::States)?;
            if start == self.cells.capacity() {
                self.cells.reserve(if start < LARGE_TABLE_CELLS { PAGE } else { RESERVED_CELLS });
            }
            if start > 0 && start.is_multiple_of(FETCHED_CELLS) {
                self.cells.fetch_ahead(start + FETCHED_CELLS..start + 2 * FETCHED_CELLS);
            }
            self.cells.extend_with(PAGE, UNKNOWN);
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
        let count = self.positions();
        self.review_at = self.bytes() / 2 * 3;
        // Pages that are half full cannot be bettered by much.
        if self.axis.is_some() && 2 * count >= self.cells.len() {
            return Ok(());
        }
        self.budget.spend(REVIEW_STEPS * count as u64);
        let pages = census::pages_along_each_axis(self.entries().map(|(key, _)| key), count, PAGE);
        let paged = pages.map(|pages| pages as f64 * (Map::<N>::ENTRY_BYTES + 4.0 * PAGE as f64));
        let mut costs = vec![(count as f64 * Map::<N>::ENTRY_BYTES, None)];
        costs.extend(paged.into_iter().zip((0..N).map(Some)));
        let &(least, axis) = costs.iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("a layout");
        if costs.iter().any(|&(cost, layout)| layout == self.axis && cost <= 1.5 * least) {
            return Ok(());
        }

        self.budget.make_room(least as usize)?;
        let mut moved = Self::with_axis(axis, self.budget.clone());
        moved.review_at = usize::MAX;
        self.entries().try_for_each(|(key, value)| moved.set(Reader(0), key, value))?;
        moved.review_at = FIRST_REVIEW_BYTES.max(moved.bytes() / 2 * 3);
        *self = moved;
        Ok(())
    }

    /// About how many positions have values.
    fn positions(&self) -> usize {
        if self.axis.is_none() {
            return self.map.len();
        }
        let sieve = Sieve::keeping(SAMPLED_PAGES, self.map.len());
        let (mut pages, mut known) = (0, 0);
        for (_, &number) in self.map.iter().filter(|&(page, _)| sieve.keeps(page)) {
            let cells = &self.cells[(number as usize) << PAGE_BITS..][..PAGE];
            pages += 1;
            known += cells.iter().filter(|&&value| value != UNKNOWN).count();
        }
        known * self.map.len() / pages.max(1)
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
                store.set(Reader(0), Key(key(index)), index as u32).unwrap();
                stored.push((Key(key(index)), index as u32));
            }
            assert!(stored.iter().all(|&(key, value)| store.get(Reader(1), key) == value));
            store.axis
        };
        assert_eq!(fill(3_000, |index| [0, index - 1000]), Some(1));
        assert_eq!(fill(200_000, |index| [index + 1, 7]), Some(0));
        assert_eq!(fill(100_000, |index| [-1000 * index - 1, 1000 * index]), None);
    }
}
