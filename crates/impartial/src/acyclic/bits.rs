/// A set of values that finds its first gap quickly: above the bits stand two levels that mark
/// which words below them are full.
#[derive(Default)]
pub struct Bits {
    words: Vec<u64>,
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

    // Both updates avoid branches, which a nearly full set would mispredict.

    #[inline(always)]
    pub fn insert(&mut self, value: u32) {
        let value = value as usize;
        let word = &mut self.words[value >> 6];
        *word |= 1 << (value & 63);
        let full = &mut self.full[value >> 12];
        *full |= u64::from(*word == u64::MAX) << (value >> 6 & 63);
        self.all_full[value >> 18] |= u64::from(*full == u64::MAX) << (value >> 12 & 63);
    }

    #[inline(always)]
    pub fn remove_if(&mut self, condition: bool, value: u32) {
        let (value, bit) = (value as usize, u64::from(condition));
        self.words[value >> 6] &= !(bit << (value & 63));
        self.full[value >> 12] &= !(bit << (value >> 6 & 63));
        self.all_full[value >> 18] &= !(bit << (value >> 12 & 63));
    }

    /// The values from `64 * index` up, as bits.
    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    /// The first word that is not full.
    #[inline(always)]
    pub fn first_gap(&self) -> usize {
        let group = next_zero(&self.all_full, 0);
        64 * group + self.full.get(group).map_or(0, |full| full.trailing_ones() as usize)
    }

    /// The first word from `index` on that is not full.
    #[inline(always)]
    pub fn next_gap(&self, index: usize) -> usize {
        next_zero(&self.full, index)
    }
}

#[inline(always)]
fn next_zero(words: &[u64], from: usize) -> usize {
    let (mut index, mut passed) = (from / 64, (1u64 << (from % 64)) - 1);
    loop {
        let word = words.get(index).unwrap_or(&0) | passed;
        if word != u64::MAX {
            return 64 * index + word.trailing_ones() as usize;
        }
        (index, passed) = (index + 1, 0);
    }
}
