//! Rare and common values.
//!
//! A value is *common* for a heap if the bits of it under a mask, and perhaps the heap's own
//! parity, add up to an odd number. Two common parts then never give a common value. So the splits
//! with a rare part show every common option, and in many games few heaps are rare.

use gunbai_game::HeapRule;

use super::cells::Cell;

/// Marking more parts than this is slower than searching. In a large table, two such lists also
/// take about half a byte a heap.
pub fn longest_list(heaps: usize) -> usize {
    (heaps / 3).min((heaps / 32).max(1 << 17))
}

/// With no mask and no parity, every value is rare.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mask {
    /// Over a value, shifted left, and the parity of what a split leaves.
    bits: usize,
    /// The parity of what every split takes.
    taken: usize,
}

impl Mask {
    #[inline]
    pub fn is_rare(self, heap: usize, value: usize) -> bool {
        ((value << 1 | (heap ^ self.taken) & 1) & self.bits).count_ones().is_multiple_of(2)
    }

    pub fn is_none(self) -> bool {
        self.bits == 0
    }
}

#[derive(Default)]
pub struct Space {
    pub mask: Mask,
    /// Every rare heap from 1, ascending; none if there is no mask.
    pub rare: Vec<usize>,
    /// How many heaps have each value and parity, indexed as a mask's bits.
    counts: Vec<usize>,
    counted: usize,
}

impl Space {
    /// Chooses the mask under which the fewest heaps are rare. Every value is below `ceiling`.
    pub fn refit<C: Cell>(&mut self, rule: &HeapRule, values: &[C], ceiling: usize) {
        let taken = rule.leaving_two[0] as usize & 1;
        self.counts.resize(2 * ceiling, 0);
        for (heap, value) in values.iter().enumerate().skip(self.counted.max(1)) {
            self.counts[value.index() << 1 | (heap ^ taken) & 1] += 1;
        }
        self.counted = values.len();

        // The Walsh-Hadamard transform gives, for every mask, the rare heaps less the common.
        let mut excess: Vec<i64> = self.counts.iter().map(|&count| count as i64).collect();
        for half in (0..=ceiling.ilog2()).map(|bit| 1 << bit) {
            for (even, odd) in excess.chunks_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
                even.iter_mut().zip(odd).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let can_use_parity = rule.leaving_two.iter().all(|&amount| amount as usize & 1 == taken);
        let masks = (0..excess.len()).step_by(if can_use_parity { 1 } else { 2 });
        let best = masks.min_by_key(|&bits| (excess[bits], bits != self.mask.bits)).unwrap_or(0);
        let count = ((excess[0] + excess[best]) / 2) as usize;
        let is_sparse = count <= longest_list(values.len());
        let mask = Mask { bits: if is_sparse { best } else { 0 }, taken };
        if mask != self.mask {
            let heaps = if is_sparse { 1..values.len() } else { 0..0 };
            self.mask = mask;
            self.rare = heaps.filter(|&heap| mask.is_rare(heap, values[heap].index())).collect();
        }
    }

    /// How many heaps had this value, when the mask was chosen.
    pub fn frequency(&self, value: usize) -> usize {
        self.counts[value << 1] + self.counts[value << 1 | 1]
    }
}
