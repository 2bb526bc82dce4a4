//! A sliding window: the set of values on a stretch of one line of positions.
//!
//! Neighbouring positions mostly have overlapping ranges of moves, so the set for one comes from the
//! set for the last in time proportional to how far the ends move. Its mex is its first clear bit.

use super::bits::Bits;
use gunbai_game::store::{Key, Run};
use gunbai_game::store::{OPEN, Reader, Store, WON};

/// The positions `anchor + t * step`, for every integer `t`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Line<const N: usize> {
    pub anchor: Key<N>,
    pub step: Key<N>,
}

pub struct Window<const N: usize> {
    pub line: Line<N>,
    /// It holds the values at `low <= t < high`.
    low: i64,
    high: i64,
    pub bits: Bits,
    /// How often each value occurs. A window that has only grown does without.
    counts: Vec<u32>,
    is_counting: bool,
}

impl<const N: usize> Window<N> {
    pub fn new(line: Line<N>) -> Self {
        Self {
            line,
            low: 0,
            high: 0,
            bits: Bits::default(),
            counts: Vec::new(),
            is_counting: false,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.bits.capacity() / 8 + 4 * self.counts.len()
    }

    /// Moves to `low..high`, in time proportional to how far its ends move. If a value there is
    /// not known, it stops short, and gives a run that holds all that are not.
    #[inline(always)]
    pub fn cover(
        &mut self,
        low: i64,
        high: i64,
        store: &mut Store<N>,
        reader: usize,
    ) -> Result<(), Run<N>> {
        let (front, back) = (Reader(reader), Reader(reader + 1));
        let line = self.line;
        let missing = |from: i64, to: i64| {
            Err(Run {
                first: line.anchor.plus(line.step, from),
                step: line.step,
                count: (to - from) as u64,
            })
        };
        if low.abs_diff(self.low) + high.abs_diff(self.high) > (high - low) as u64 {
            // The values held may yet serve whoever solves the missing ones.
            if self.at(low, store, front) >= OPEN || self.at(high - 1, store, back) >= OPEN {
                return missing(low, high);
            }
            self.restart(low, store, back);
            self.high += self.add_known(low, high, store, back);
        }
        while self.low > low {
            match self.at(self.low - 1, store, back) {
                OPEN.. => return missing(low, high),
                value => self.add(value),
            }
            self.low -= 1;
        }
        while self.high < high {
            match self.at(self.high, store, front) {
                OPEN.. => return missing(self.high, high),
                value => self.add(value),
            }
            self.high += 1;
        }
        if !self.is_counting && (self.low < low || self.high > high) {
            self.start_counting(store, back);
        }
        while self.low < low {
            self.remove(self.at(self.low, store, back));
            self.low += 1;
        }
        while self.high > high {
            self.high -= 1;
            self.remove(self.at(self.high, store, front));
        }
        Ok(())
    }

    /// The position just past its high end.
    #[inline(always)]
    pub fn next(&self) -> Key<N> {
        self.line.anchor.plus(self.line.step, self.high)
    }

    /// Takes in the value of the next position.
    #[inline(always)]
    pub fn push(&mut self, value: u32) {
        self.add(value);
        self.high += 1;
    }

    /// How far its ends are from `low..high`; 0 if it is empty, and so has nothing to lose.
    #[inline(always)]
    pub fn distance(&self, low: i64, high: i64) -> u64 {
        if self.len() == 0 { 0 } else { low.abs_diff(self.low) + high.abs_diff(self.high) }
    }

    pub fn len(&self) -> i64 {
        self.high - self.low
    }

    /// Solves the positions that follow the window, one for each of `dropped`, and slides over them.
    ///
    /// The options of position `i` are the window as it is then, and `single[i]` for each of
    /// `singles`. Before that position is solved, `dropped[i]` values in all must have left the
    /// window's low end. The new values are returned as a slice of `buffer`.
    pub fn solve_next<'a>(
        &mut self,
        dropped: &[i64],
        singles: &[Vec<u32>],
        store: &mut Store<N>,
        buffer: &'a mut Vec<u32>,
    ) -> &'a [u32] {
        let leaving = dropped.last().copied().unwrap_or(0);
        if leaving > 0 && !self.is_counting {
            self.start_counting(store, Reader(0));
        }
        // The values that will leave, as far as they are known, and after them the new ones.
        let known = leaving.min(self.len()) as usize;
        let first = self.line.anchor.plus(self.line.step, self.low);
        buffer.clear();
        store.gather(Reader(8), Run { first, step: self.line.step, count: known as u64 }, buffer);
        buffer.resize(known + dropped.len(), 0);
        match singles {
            [] => self.slide(dropped, buffer, |_, _| false),
            [single] => self.slide(dropped, buffer, |index, value| single[index] as usize == value),
            _ => self.slide(dropped, buffer, |index, value| {
                singles.iter().any(|single| single[index] as usize == value)
            }),
        }
        (self.low, self.high) = (self.low + leaving, self.high + dropped.len() as i64);
        &buffer[known..]
    }

    #[inline(never)]
    fn slide(
        &mut self,
        dropped: &[i64],
        values: &mut [u32],
        is_option: impl Fn(usize, usize) -> bool,
    ) {
        let (known, mut gone) = (values.len() - dropped.len(), 0);
        'positions: for (index, &dropped) in dropped.iter().enumerate() {
            while gone < dropped as usize {
                let value = values[gone];
                gone += 1;
                // Often the last value to leave is the new mex, and the set stays as it is.
                let is_mex = gone == dropped as usize
                    && (value as usize) < self.bits.first_gap()
                    && self.counts[value as usize] == 1
                    && !is_option(index, value as usize);
                if is_mex {
                    values[known + index] = value;
                    continue 'positions;
                }
                self.remove(value);
            }
            let mut mex = self.bits.first_gap();
            while is_option(index, mex) {
                mex = self.gap_after(mex);
            }
            self.add(mex as u32);
            values[known + index] = mex as u32;
        }
    }

    /// Inlined, it would be worked out ahead for every position.
    #[inline(never)]
    fn gap_after(&self, value: usize) -> usize {
        self.bits.next_gap(value + 1)
    }

    #[inline(always)]
    fn at(&self, t: i64, store: &mut Store<N>, reader: Reader) -> u32 {
        store.get(reader, self.line.anchor.plus(self.line.step, t))
    }

    #[inline(always)]
    fn add(&mut self, value: u32) {
        if value as usize >= self.bits.capacity() && !self.make_room(value) {
            return;
        }
        self.bits.insert(value);
        if let Some(count) = self.counts.get_mut(value as usize) {
            *count += 1;
        }
    }

    /// False for the one value that is never held.
    #[cold]
    fn make_room(&mut self, value: u32) -> bool {
        if value != WON {
            self.bits.grow_past(value);
            self.counts.resize(if self.is_counting { self.bits.capacity() } else { 0 }, 0);
        }
        value != WON
    }

    #[inline(always)]
    fn remove(&mut self, value: u32) {
        if let Some(count) = self.counts.get_mut(value as usize) {
            *count -= 1;
            if *count == 0 {
                self.bits.remove(value);
            }
        }
    }

    #[cold]
    fn start_counting(&mut self, store: &mut Store<N>, reader: Reader) {
        self.is_counting = true;
        self.counts.resize(self.bits.capacity(), 0);
        self.add_known(self.low, self.high, store, reader);
    }

    /// Adds the values from `low` on, a block at a time, as far as they are known. Says how many.
    #[inline(never)]
    fn add_known(&mut self, low: i64, high: i64, store: &mut Store<N>, reader: Reader) -> i64 {
        const BLOCK: i64 = 1024;
        const VALUE_STEPS: u64 = 3;
        let (mut values, mut next) = (Vec::new(), low);
        while next < high {
            let count = BLOCK.min(high - next) as u64;
            values.clear();
            store.gather(
                reader,
                Run {
                    first: self.line.anchor.plus(self.line.step, next),
                    step: self.line.step,
                    count,
                },
                &mut values,
            );
            store.budget.spend(VALUE_STEPS * values.len() as u64);
            values.iter().for_each(|&value| self.add(value));
            next += values.len() as i64;
            if values.len() as u64 != count {
                break;
            }
        }
        next - low
    }

    /// Empties it value by value, so that the cost is that of having filled it.
    #[cold]
    fn restart(&mut self, at: i64, store: &mut Store<N>, reader: Reader) {
        for t in self.low..self.high {
            match self.at(t, store, reader) {
                WON => {}
                value if self.is_counting => self.remove(value),
                value => self.bits.remove(value),
            }
        }
        (self.low, self.high) = (at, at);
    }
}
