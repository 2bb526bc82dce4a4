/// A set of values that knows its first gap, and finds the next one quickly: above the bits stand
/// two levels that mark which words below them are full.
#[derive(Default)]
pub struct Bits {
    words: Vec<u64>,
    /// The least value that is absent.
    gap: usize,
    full: Vec<u64>,
    all_full: Vec<u64>,
}

impl Bits {
    /// Every value that is inserted must be below this.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        64 * self.words.len()
    }

    pub fn grow_past(&mut self, value: u32) {
        let words = value as usize / 64 * 5 / 4 + 1;
        self.words.resize(words, 0);
        self.full.resize(words.div_ceil(64), 0);
        self.all_full.resize(words.div_ceil(64 * 64), 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, value: u32) {
        let value = value as usize;
        let word = &mut self.words[value >> 6];
        *word |= 1 << (value & 63);
        if *word == u64::MAX {
            let full = &mut self.full[value >> 12];
            *full |= 1 << (value >> 6 & 63);
            self.all_full[value >> 18] |= u64::from(*full == u64::MAX) << (value >> 12 & 63);
        }
        if value == self.gap {
            self.gap = self.next_gap(value);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, value: u32) {
        let value = value as usize;
        self.words[value >> 6] &= !(1 << (value & 63));
        self.full[value >> 12] &= !(1 << (value >> 6 & 63));
        self.all_full[value >> 18] &= !(1 << (value >> 12 & 63));
        self.gap = self.gap.min(value);
    }

    /// Values past its end are absent.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub fn first_gap(&self) -> usize {
        self.gap
    }

    /// The least absent value from `from` on.
    #[inline(always)]
    pub fn next_gap(&self, from: usize) -> usize {
        zero_in_word(&self.words, from).unwrap_or_else(|| {
            let word = zero_in_word(&self.full, from / 64 + 1).unwrap_or_else(|| {
                let mut group = (from / 64 + 1) / 64 + 1;
                loop {
                    match zero_in_word(&self.all_full, group) {
                        Some(group) => break first_zero(&self.full, group),
                        None => group = (group / 64 + 1) * 64,
                    }
                }
            });
            first_zero(&self.words, word)
        })
    }
}

/// The first clear bit from `from` to the end of its word.
#[inline(always)]
fn zero_in_word(words: &[u64], from: usize) -> Option<usize> {
    let clear = !words.get(from / 64).unwrap_or(&0) >> (from % 64);
    (clear != 0).then(|| from + clear.trailing_zeros() as usize)
}

#[inline(always)]
fn first_zero(words: &[u64], word: usize) -> usize {
    64 * word + words.get(word).unwrap_or(&0).trailing_ones() as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn finds_the_gaps_of_a_nearly_full_set_on_every_level() {
        const SIZE: u32 = 600_000;
        let (mut rng, mut bits) = (SmallRng::seed_from_u64(1), Bits::default());
        bits.grow_past(SIZE);
        (0..SIZE).for_each(|value| bits.insert(value));
        let mut gaps = BTreeSet::from([SIZE]);
        for _ in 0..20_000 {
            if gaps.len() > rng.random_range(1..4) {
                bits.insert(gaps.pop_first().unwrap());
            } else {
                let value = rng.random_range(0..SIZE) | [0, 63, 4095][rng.random_range(0..3)];
                bits.remove(value.min(SIZE));
                gaps.insert(value.min(SIZE));
            }
            let from = rng.random_range(0..SIZE);
            assert_eq!(bits.first_gap(), *gaps.first().unwrap() as usize);
            assert_eq!(bits.next_gap(from as usize), *gaps.range(from..).next().unwrap() as usize);
        }
    }
}
