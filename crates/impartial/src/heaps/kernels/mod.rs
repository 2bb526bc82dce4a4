//! The inner loops that use vector instructions, and their portable twins. The twin of the
//! sets is the flags of `marks`.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::cells::Cell;

/// Neighbouring heaps share one part of a split, and their other parts are neighbours too.
pub const GROUP: usize = 32;

/// For each heap of a group, a set of 64 values: its first byte for every heap, and so on.
pub type Sets = [[u8; GROUP]; 8];

/// The splits of a group of heaps in which one part is among `parts`.
#[derive(Clone, Copy)]
pub struct Splits<'a, C> {
    pub values: &'a [C],
    pub parts: &'a [usize],
    /// The first heap's other part has its value at `others[total - part]`.
    pub others: &'a [C],
    pub total: usize,
}

impl<'a, C: Cell> Splits<'a, C> {
    /// A part's value, and each heap's other part's.
    #[inline(always)]
    pub fn of(self, part: usize) -> (C, &'a [C]) {
        (self.values[part], &self.others[self.total - part..][..GROUP])
    }
}

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions {
    has_avx2: bool,
}

impl Instructions {
    #[cfg(any(test, not(target_arch = "x86_64")))]
    pub const PORTABLE: Self = Self { has_avx2: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self { has_avx2: std::is_x86_feature_detected!("avx2") };
        #[cfg(not(target_arch = "x86_64"))]
        Self::PORTABLE
    }

    /// The first index at which `rising`, xor `falling` read from its end, is `wanted`. The two
    /// are equally long.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub fn find<C: Cell>(self, rising: &[C], falling: &[C], wanted: C) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: only `best` sets the flag, on finding that the processor has AVX2.
            return unsafe { avx2::find(rising, falling, wanted) };
        }
        find(rising, falling, wanted)
    }

    pub fn has_sets(self) -> bool {
        self.has_avx2
    }

    /// Adds the options to `sets`, one for each 64 values, if they are of one byte or two.
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub fn add_to_sets<C: Cell>(self, splits: Splits<C>, sets: &mut [Sets]) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: as above.
            return unsafe { avx2::add_to_sets(splits, sets) };
        }
        unreachable!("without vectors, {} parts got {} sets", splits.parts.len(), sets.len())
    }

    /// Each heap's word.
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub fn rows_of(self, sets: Sets) -> [u64; GROUP] {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: as above.
            return unsafe { avx2::rows_of(sets) };
        }
        std::array::from_fn(|heap| u64::from_le_bytes(sets.map(|bytes| bytes[heap])))
    }

    /// Adds `flags`, which are 0 or 255, to `bits`, 64 to a word, and clears them.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub fn pack(self, flags: &mut [u8], bits: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: as above.
            return unsafe { avx2::pack(flags, bits) };
        }
        pack(flags, bits);
    }
}

fn find<C: Cell>(rising: &[C], falling: &[C], wanted: C) -> Option<usize> {
    const CHUNK: usize = 32;
    let is_wanted = |(&a, &b): (&C, &C)| a ^ b == wanted;
    // A test without an early exit is one that the compiler can turn into vectors.
    let misses = |(a, b): &(&[C; CHUNK], &[C; CHUNK])| {
        !a.iter().zip(b.iter().rev()).fold(false, |any, pair| any | is_wanted(pair))
    };
    let skipped = CHUNK
        * rising
            .as_chunks()
            .0
            .iter()
            .zip(falling.as_rchunks().1.iter().rev())
            .take_while(misses)
            .count();
    let mut rest = rising[skipped..].iter().zip(falling[..falling.len() - skipped].iter().rev());
    rest.position(is_wanted).map(|at| skipped + at)
}

fn pack(flags: &mut [u8], bits: &mut [u64]) {
    for (flags, word) in flags.as_chunks_mut::<64>().0.iter_mut().zip(bits) {
        for (index, eight) in flags.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            // Byte k keeps its bit k, and the product adds all eight bytes up in the top one.
            let spread = u64::from_le_bytes(std::mem::take(eight)) & 0x8040_2010_0804_0201;
            *word |= spread.wrapping_mul(0x0101_0101_0101_0101) >> 56 << (8 * index);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn finds_the_first<C: Cell>(high_bit: usize) {
        let mut random = SmallRng::seed_from_u64(1);
        for len in 0..400 {
            let mut cell = || {
                C::new(
                    random.random_range(0..64) | (usize::from(random.random::<bool>()) << high_bit),
                )
            };
            let [a, b] = [(); 2].map(|()| Vec::from_iter((0..len).map(|_| cell())));
            let wanted = cell();
            let expected = (0..len).find(|&at| a[at] ^ b[len - 1 - at] == wanted);
            assert_eq!(
                [Instructions::PORTABLE, Instructions::best()].map(|set| set.find(&a, &b, wanted)),
                [expected; 2]
            );
        }
    }

    #[test]
    fn every_width_finds_the_first_match() {
        finds_the_first::<u8>(7);
        finds_the_first::<u16>(15);
        finds_the_first::<u32>(31);
    }
}
