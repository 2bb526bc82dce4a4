//! A range of options, and what is remembered of the lines that ranges lie on.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};

use gunbai_game::MAX_WIDTH;

use super::numbers::Words;
use super::table::GOLDEN_RATIO;

/// The options `first + k * step` for `k` in `0..count`, as compiled code describes them. Flags are 0 or 1.
#[derive(Clone, Copy, Default)]
pub struct Range {
    /// Negative if each option ends the game, and so is worth `ending`.
    pub node: i64,
    pub ending: i64,
    pub count: i64,
    /// If not, their greatest is wanted.
    pub is_sum: i64,
    /// Option `k` is worth its value times `sign`, plus `(score + k * slope) / denominator`.
    pub sign: i64,
    pub score: i64,
    pub slope: i64,
    pub denominator: i64,
    /// The address of the position's own cell, if an option may repeat the position.
    pub own: usize,
    /// Unless 0, the address of a function that takes `context` and a target's arguments. Its result times
    /// `scorer_sign` is added to that target's value.
    pub scorer: usize,
    pub context: usize,
    pub scorer_sign: i64,
    pub first: [i64; MAX_WIDTH],
    pub step: [i64; MAX_WIDTH],
}

/// The positions `origin + t * step`, and how their values are put together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Line {
    pub node: usize,
    pub origin: Vec<i64>,
    pub step: Vec<i64>,
    /// `None` for a sum. Otherwise the sign of each value, and what each step along the line adds to it.
    pub greatest: Option<(i64, i64)>,
    pub scorer: Option<(usize, i64)>,
}

pub struct Track {
    pub line: Line,
    /// For residues: running sums, of which the one at `k` ends just before `low + k`.
    pub sums: VecDeque<u64>,
    pub low: i64,
    /// What the ranges that missed those have cost.
    pub credit: i64,
}

#[derive(Default)]
pub struct Blocks {
    pub tracks: Vec<Track>,
    numbers: HashMap<Line, usize, BuildHasherDefault<Multiplying>>,
    /// The line that was last read.
    pub last: usize,
    /// By the line, the log of the block's length, and its first `t`.
    pub folded: HashMap<(u32, u32, i64), Words, BuildHasherDefault<Multiplying>>,
}

impl Blocks {
    #[inline(never)]
    pub fn turn_to(&mut self, line: Line) {
        self.last = *self.numbers.entry(line).or_insert_with_key(|line| {
            self.tracks.push(Track {
                line: line.clone(),
                sums: VecDeque::new(),
                low: 0,
                credit: 0,
            });
            self.tracks.len() - 1
        });
    }
}

#[derive(Default)]
pub struct Multiplying(u64);

impl Hasher for Multiplying {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(32) ^ word).wrapping_mul(GOLDEN_RATIO);
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}
