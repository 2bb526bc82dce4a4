//! A short list of small ints as one word, so that a board needs no look-up of its own.

use crate::analysis::Interval;

/// The word is a 1, and then each item less `least`, in `bits` bits. It is below 2^62.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packing {
    pub least: i64,
    pub bits: u32,
}

impl Packing {
    pub const WORD_BITS: u32 = 62;

    /// `None` if lists of this length do not fit.
    pub fn new(items: Interval, longest: usize) -> Option<Self> {
        let least = items.low.min(0);
        let bits = (u64::BITS - items.high.abs_diff(least).leading_zeros()).max(1);
        let fits = longest.max(1).saturating_mul(bits as usize) < Self::WORD_BITS as usize;
        fits.then_some(Self { least, bits })
    }

    pub fn items(self) -> Interval {
        Interval::new(self.least, self.least + ((1 << self.bits) - 1))
    }

    pub fn pack(self, items: &[i64]) -> Option<i64> {
        items.iter().try_fold(1, |word: i64, &item| {
            let fits = self.items().holds(item) && word >> (Self::WORD_BITS - self.bits) == 0;
            fits.then(|| word << self.bits | (item - self.least))
        })
    }

    #[inline]
    pub fn unpack(self, word: i64) -> impl Iterator<Item = i64> {
        let item = move |at| self.least + (word >> (at * self.bits) & ((1 << self.bits) - 1));
        (0..word.max(1).ilog2() / self.bits).rev().map(item)
    }
}
