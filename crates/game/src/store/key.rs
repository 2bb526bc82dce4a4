use std::hash::{Hash, Hasher};

use crate::record::MoveRange;

/// Up to this width there is a search for each width; wider positions are padded with zeros.
const EXACT_WIDTHS: usize = 4;

/// A position, or a step between positions.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Key<const N: usize>(pub [i64; N]);

/// `count` positions in a row: `first`, `first + step`, ...
#[derive(Clone, Copy)]
pub struct Run<const N: usize> {
    pub first: Key<N>,
    pub step: Key<N>,
    pub count: u64,
}

impl<const N: usize> Key<N> {
    pub const ZERO: Self = Self([0; N]);

    /// The standard library's is a call for each word in code that is built to be small.
    #[inline(always)]
    pub(super) fn from_fn(word: impl Fn(usize) -> i64) -> Self {
        let (mut key, mut at) = (Self::ZERO, 0);
        while at < N {
            key.0[at] = word(at);
            at += 1;
        }
        key
    }

    /// The game's width, as a constant where it is one.
    #[inline(always)]
    pub fn width(width: usize) -> usize {
        if N <= EXACT_WIDTHS { N } else { width }
    }

    #[inline(always)]
    pub fn read(words: &[i64], width: usize) -> Self {
        // A copy of a length that is not known would be a call.
        let words = &words[..Self::width(width)];
        Self::from_fn(|at| words.get(at).copied().unwrap_or(0))
    }

    /// It wraps, which is exact whenever the true result is a position.
    #[inline(always)]
    pub fn plus(self, step: Self, times: i64) -> Self {
        Self::from_fn(|at| self.0[at].wrapping_add(step.0[at].wrapping_mul(times)))
    }

    /// For handing to a call. A plain copy would be optimised away, and the original then be kept in memory.
    #[inline(always)]
    pub fn spilled(self) -> Self {
        Self::from_fn(|at| self.0[at])
    }

    #[inline(always)]
    pub fn masked(self, mask: Self) -> Self {
        Self::from_fn(|at| self.0[at] & mask.0[at])
    }

    /// For a small table. The products do not wait for one another.
    #[inline(always)]
    pub fn quick_hash(self, seed: u64) -> u32 {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let term =
            |at: usize| (self.0[at] as u64).wrapping_mul(GOLDEN.rotate_left(7 * at as u32) | 1);
        let sum = (0..N).map(term).fold(seed, u64::wrapping_add);
        ((sum ^ sum >> 32).wrapping_mul(GOLDEN) >> 32) as u32
    }

    pub fn distance(self, other: Self) -> u128 {
        self.0.iter().zip(other.0).map(|(a, b)| u128::from(a.abs_diff(b))).sum()
    }
}

/// Word by word: a vector load of words that were just stored one at a time would stall.
impl<const N: usize> PartialEq for Key<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..N).all(|at| self.0[at] == other.0[at])
    }
}

/// Two words at a time. The hasher pairs single ones up itself, with shifts that are calls in WebAssembly.
impl<const N: usize> Hash for Key<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let word = |at: usize| u128::from(self.0.get(at).map_or(0, |&word| word as u64));
        for pair in 0..N.div_ceil(2) {
            hasher.write_u128(word(2 * pair) | word(2 * pair + 1) << 64);
        }
    }
}

impl<const N: usize> Run<N> {
    /// One part of a range of moves.
    #[inline(always)]
    pub fn read(range: &MoveRange, part: usize, width: usize) -> Self {
        let (first, step) = range.part(part);
        Self { first: Key::read(first, width), step: Key::read(step, width), count: range.count }
    }

    pub fn of_one(key: Key<N>) -> Self {
        Self { first: key, step: Key::ZERO, count: 1 }
    }

    pub fn last(&self) -> Key<N> {
        self.first.plus(self.step, self.count.wrapping_sub(1) as i64)
    }

    #[inline(always)]
    pub fn skip(self, skipped: u64) -> Self {
        Self {
            first: self.first.plus(self.step, skipped as i64),
            count: self.count - skipped,
            ..self
        }
    }

    /// The same positions, ending at the end nearer to `parent`. Moves mostly lead away from a
    /// position, so in that order each one finds its own options already solved.
    pub fn towards(self, parent: Key<N>) -> Self {
        if self.last().distance(parent) <= self.first.distance(parent) {
            return self;
        }
        Self { first: self.last(), step: Key::ZERO.plus(self.step, -1), ..self }
    }
}
