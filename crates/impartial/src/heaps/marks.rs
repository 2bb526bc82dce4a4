//! Marking the values of options, for a group of neighbouring heaps at once.

use super::cells::Cell;
use super::kernels::{GROUP, Instructions, Sets, Splits};

/// Keeps the rows apart in the cache's sets.
const PADDING: usize = 64;
/// Sets in vectors take time for each 64 values, and beyond this many words flags are quicker.
const MOST_VECTOR_WORDS: usize = 10;

/// Which values are marked. A set of them has a word for each 64 values below the `ceiling`.
#[derive(Clone, Copy)]
pub struct Reach {
    /// A power of two that is above every value, and so above every xor of two.
    pub ceiling: usize,
    /// Only so many words of a set are sure to be complete. They hold every value so far.
    pub words: usize,
}

impl Reach {
    pub fn including(value: usize) -> Self {
        let (ceiling, words) = ((value + 1).next_power_of_two().max(64), value / 64 + 1);
        // Flags mark every value anyway.
        Self { ceiling, words: if words > MOST_VECTOR_WORDS { ceiling / 64 } else { words } }
    }

    pub fn set_words(self) -> usize {
        self.ceiling / 64
    }
}

/// Empty between uses.
pub struct Marks {
    /// One of these two is in use: sets in vectors, or a row of flags for each heap.
    sets: Vec<Sets>,
    flags: Vec<u8>,
    reach: Reach,
    instructions: Instructions,
}

impl Marks {
    pub fn new<C: Cell>(reach: Reach, instructions: Instructions) -> Self {
        let (sets, flags) =
            match instructions.has_sets() && size_of::<C>() < 4 && reach.words <= MOST_VECTOR_WORDS
            {
                true => (vec![Sets::default(); reach.words], Vec::new()),
                false => (Vec::new(), vec![0; GROUP * Self::stride::<C>(reach)]),
            };
        Self { sets, flags, reach, instructions }
    }

    pub fn add<C: Cell>(&mut self, splits: Splits<C>) {
        if splits.parts.is_empty() {
            return;
        }
        if self.flags.is_empty() {
            self.instructions.add_to_sets(splits, &mut self.sets)
        } else {
            self.add_flags(splits)
        }
    }

    /// Moves the marks into `seen`, which has a set for each heap of the group.
    pub fn finish<C: Cell>(&mut self, seen: &mut [u64]) {
        let words = self.reach.set_words();
        for (word, sets) in self.sets.iter_mut().enumerate() {
            let rows = self.instructions.rows_of(std::mem::take(sets));
            seen.chunks_exact_mut(words).zip(rows).for_each(|(set, bits)| set[word] |= bits);
        }
        for (flags, set) in self
            .flags
            .chunks_exact_mut(Self::stride::<C>(self.reach))
            .zip(seen.chunks_exact_mut(words))
        {
            self.instructions.pack(&mut flags[..self.reach.ceiling], set);
        }
    }

    /// For narrow cells it is a constant with room for any value, so that no index needs a check.
    #[inline(always)]
    fn stride<C: Cell>(reach: Reach) -> usize {
        PADDING + if size_of::<C>() < 4 { 1 << (8 * size_of::<C>()) } else { reach.ceiling }
    }

    #[inline(never)]
    fn add_flags<C: Cell>(&mut self, splits: Splits<C>) {
        let (stride, cell_bits) = (Self::stride::<C>(self.reach), 8 * size_of::<C>());
        let (flags, in_word) = (&mut self.flags[..GROUP * stride], 64 / cell_bits);
        for &part in splits.parts {
            let (value, others) = splits.of(part);
            // A word holds several options, so that most of them need no load.
            let spread = u64::MAX / ((1 << cell_bits) - 1) * u64::from(value.into());
            for at in 0..GROUP / in_word {
                let cells = others[at * in_word..][..in_word].iter().rev();
                let word = cells.fold(0, |word, &cell| word << cell_bits | u64::from(cell.into()))
                    ^ spread;
                for within in 0..in_word {
                    let option = C::new((word >> (within * cell_bits)) as usize);
                    flags[(at * in_word + within) * stride + option.index()] = u8::MAX;
                }
            }
        }
    }
}
