//! How an offer is laid out in words, for the compiler that writes them and the solvers that read
//! them. It is not a stable interface.
//!
//! A record is a header and then its parts. A part is a position. A range has its count after the
//! header, and each of its parts is a first position and then a step.

use crate::amount::Amount;
use crate::ending::Ending;

pub const MOVE: i64 = 0;
pub const RANGE: i64 = 1;
pub const CHOOSE: i64 = 2;
pub const CHANCE: i64 = 3;
pub const CHANCE_PASS: i64 = 4;
/// The position itself ends the game. Such a record stands alone.
pub const END: i64 = 5;

pub const ENDING_SHIFT: i64 = 4;
pub const LINE_SHIFT: i64 = 8;
pub const PARTS_SHIFT: i64 = 32;

pub fn is_chance(tag: i64) -> bool {
    matches!(tag, CHANCE | CHANCE_PASS)
}

#[derive(Clone, Copy)]
pub struct Header(pub i64);

impl Header {
    pub fn new(tag: i64, ending: Option<Ending>, line: u32, parts: usize) -> Self {
        let ending = ending.map_or(0, |ending| ending as i64);
        let line = i64::from(line & 0xff_ffff);
        Self(tag | ending << ENDING_SHIFT | line << LINE_SHIFT | (parts as i64) << PARTS_SHIFT)
    }

    #[inline]
    pub fn tag(self) -> i64 {
        self.0 & 0xf
    }

    #[inline]
    pub fn ending(self) -> Option<Ending> {
        [None, Some(Ending::Win), Some(Ending::Lose), Some(Ending::Draw)]
            [(self.0 >> ENDING_SHIFT & 3) as usize]
    }

    #[inline]
    pub fn line(self) -> Option<u32> {
        Some(self.0 as u32 >> LINE_SHIFT).filter(|&line| line > 0)
    }

    #[inline]
    pub fn parts(self) -> usize {
        (self.0 as u64 >> PARTS_SHIFT) as usize
    }

    /// Whether it has this tag and this many parts, in one comparison.
    #[inline]
    pub fn is(self, tag: i64, parts: i64) -> bool {
        self.0 & !(0xff_ffff << LINE_SHIFT) == tag | parts << PARTS_SHIFT
    }

    /// The words of the whole record.
    #[inline]
    pub fn size(self, width: usize) -> usize {
        if self.tag() == RANGE { 2 + 2 * self.parts() * width } else { 1 + self.parts() * width }
    }
}

/// An offer's storage.
#[derive(Debug, Default)]
pub struct Records {
    /// Only the first `len` are in use.
    pub words: Vec<i64>,
    pub len: usize,
    /// One for each chance record, in order.
    pub probabilities: Vec<Amount>,
    /// By the offset of their record, in order.
    pub scores: Vec<(usize, Amount)>,
    /// What the position scores whatever happens next.
    pub score: Option<Amount>,
    /// Whoever adds a probability or a score sets this.
    pub has_ratios: bool,
    /// Whether a chance was added by hand. Compiled rules check their own.
    pub is_unchecked: bool,
}

impl Records {
    #[inline]
    pub fn add_score(&mut self, amount: Amount) {
        self.has_ratios = true;
        self.score = Some(match &self.score {
            Some(earlier) => earlier.add(1, &amount),
            None => amount,
        });
    }

    #[inline(never)]
    pub fn drop_ratios(&mut self) {
        self.probabilities.clear();
        self.scores.clear();
        (self.score, self.has_ratios, self.is_unchecked) = (None, false, false);
    }
}
